/** The what-if answers as rows. The value of an input stands in the column of its unit. */
import type { CsvRow, CsvTable } from '../../explain/csv';
import { capacityCells } from '../../explain/prediction-csv';
import { boundOf } from '../../explain/summary';
import type { VariantEstimate, Varied, WhatIf } from './schema';

const VALUE_COLUMNS = {
  perSecond: 'syns_per_s',
  count: 'firewall_rules',
  bytes: 'size_bytes',
  fraction: 'share_fraction',
  seconds: 'timeout_s',
} as const satisfies Record<Varied['unit'], string>;

const COLUMNS = [
  'class',
  ...Object.values(VALUE_COLUMNS),
  'bits_per_s',
  'low_bits_per_s',
  'high_bits_per_s',
  'limited_by',
  'utilisation_fraction',
  'verdict',
  'sessions',
  'change_fraction',
  'active_members',
] as const;

type Row = CsvRow<(typeof COLUMNS)[number]>;

function estimateCells(outlook: VariantEstimate): Row {
  const { limitedBy, utilisation, verdict } = outlook;
  return { ...capacityCells(outlook), limited_by: limitedBy, utilisation_fraction: utilisation, verdict };
}

function inputCells({ input, className, unit }: Varied, value: number): Row {
  return { item: input, class: className, [VALUE_COLUMNS[unit]]: value };
}

function floodRows({ floodSurvived: flood }: WhatIf): Row[] {
  if (!flood) return [];
  const { synsPerSecond, lowSynsPerSecond: low, limitedBy, sessionsHeld } = flood;
  const note = boundOf(flood)?.name ?? (low === null ? 'may be higher or lower' : null);
  const row = { record: 'flood-survived', origin: 'derived', note };
  return [
    { ...row, item: 'estimate', syns_per_s: synsPerSecond, limited_by: limitedBy, sessions: sessionsHeld },
    { ...row, item: 'low', syns_per_s: low, ...(low === null && { note: 'unknown' }) },
  ];
}

function rulesRows({ rulesSurvived: survived }: WhatIf): Row[] {
  if (!survived) return [];
  const row = { record: 'rules-survived', origin: survived.origin, note: boundOf(survived)?.name };
  return [
    { ...row, item: 'estimate', firewall_rules: survived.rules },
    { ...row, item: 'low', firewall_rules: survived.lowRules, ...(survived.lowRules === null && { note: 'unknown' }) },
  ];
}

export function whatIfCsv(result: WhatIf): CsvTable {
  const { present, memberDown, sweeps, ranking, unavailable } = result;
  const rows: Row[] = [
    { record: 'present', ...estimateCells(present) },
    ...floodRows(result),
    ...rulesRows(result),
    {
      record: 'member-down',
      item: memberDown.mode,
      active_members: memberDown.activeMembers,
      ...estimateCells(memberDown),
    },
    ...sweeps.flatMap((sweep) =>
      sweep.points.map((point) => ({
        record: 'sweep',
        ...inputCells(sweep, point.value),
        ...estimateCells(point),
        sessions: point.sessionsHeld,
      })),
    ),
    ...ranking.flatMap((effect) => [
      { record: 'present-value', ...inputCells(effect, effect.presentValue) },
      {
        record: 'effect',
        ...inputCells(effect, effect.changedValue),
        ...estimateCells(effect.outlook),
        change_fraction: effect.capacityChange,
      },
    ]),
    ...unavailable.map(({ input, reason }) => ({ record: 'unavailable', item: input, note: reason })),
  ];
  return { columns: COLUMNS, rows };
}
