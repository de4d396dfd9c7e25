/** A sheet's figures as its table would give them: by column, and with rates where the sheet holds costs. */
import { keysOf } from '../base/collections';
import { formatBitRate, formatMicroseconds, formatNumber } from '../base/format';
import type { Column } from '../tables/columns';
import type { Sheet } from './sheet';
import { CEILING_FIELDS, DATASHEET_FIELDS, FIREWALL_FIELDS, SHEET_COLUMNS, type SheetColumn } from './sheet-columns';

export interface ColumnFigure {
  column: SheetColumn;
  /** For the cost of one class of an IPS. */
  className?: string;
  /** In seconds or bits per second, where the column is in microseconds or megabits. */
  value: number;
}

/** Leaves out what is unknown, and costs of zero. */
export function figuresOf({ firewall, ceilings, datasheet, ips }: Sheet): ColumnFigure[] {
  const all = [
    ...keysOf(FIREWALL_FIELDS).map((field) => {
      const cost = firewall?.[field];
      return { column: FIREWALL_FIELDS[field], value: cost && 1 / cost.value };
    }),
    ...keysOf(CEILING_FIELDS).map((field) => ({ column: CEILING_FIELDS[field], value: ceilings[field]?.value })),
    ...keysOf(DATASHEET_FIELDS).map((field) => ({ column: DATASHEET_FIELDS[field], value: datasheet?.[field] })),
    ...(ips?.classes ?? []).flatMap(({ name: className, controlSeconds, dataSeconds, rFac }) => [
      { column: 'control_us', className, value: controlSeconds?.value } as const,
      { column: 'data_us', className, value: dataSeconds.value } as const,
      { column: 'rfac', className, value: rFac?.value } as const,
    ]),
  ];
  return all.flatMap(({ value, ...place }) => (typeof value === 'number' && value > 0 ? [{ ...place, value }] : []));
}

export function formatColumnFigure({ column, value }: ColumnFigure): string {
  const { unit }: Column = SHEET_COLUMNS[column];
  if (unit === 'megabitsPerSecond') return formatBitRate(value);
  if (unit === 'microseconds') return formatMicroseconds(value);
  return unit === 'perSecond' ? `${formatNumber(value)} a second` : formatNumber(value);
}
