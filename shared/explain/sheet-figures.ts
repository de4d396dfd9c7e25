/** A sheet's figures and facts, each under the label that people know it by. */
import { formatBitRate, formatMicroseconds, formatNumber, formatPrice, UNKNOWN } from '../base/format';
import { CLAIM_FIELDS, CLAIM_LABELS } from '../devices/claims';
import type { Figure, FirewallCosts, IpsCosts } from '../devices/costs';
import { EVIDENCE_LABELS, type Sheet } from '../devices/sheet';
import { priced } from '../model/datasheet/derive';
import { furtherTerms } from '../model/ips-terms';
import { PACKET_TYPES } from '../model/syfi';
import { knownFacts, table, type Facts, type ReportTable } from './blocks';

export interface SheetFigure {
  label: string;
  figure: Figure | null;
  unit: 'seconds' | 'fraction' | 'bit/s' | 'packets/s' | 'sessions/s' | 'sessions';
  /** Whether people know it by its rate, 1 / cost. */
  isRate?: boolean;
}

/** For a figure that most sheets lack, and that is not worth a line to say so. */
function ifKnown(entry: SheetFigure): SheetFigure[] {
  return entry.figure ? [entry] : [];
}

function firewallFigures(costs: FirewallCosts): SheetFigure[] {
  return [
    ...PACKET_TYPES.map(({ label, cost }): SheetFigure => ({
      label,
      figure: costs[cost],
      unit: 'seconds',
      isRate: true,
    })),
    ...ifKnown({ label: 'Each rule', figure: costs.perRuleSeconds, unit: 'seconds' }),
  ];
}

function ipsFigures({ classes, rescan, mixFactor }: IpsCosts): SheetFigure[] {
  return [
    ...classes.flatMap((costs): SheetFigure[] => [
      { label: `${costs.name}: control packet`, figure: costs.controlSeconds, unit: 'seconds' },
      { label: `${costs.name}: data packet`, figure: costs.dataSeconds, unit: 'seconds' },
      { label: `${costs.name}: rFac`, figure: costs.rFac, unit: 'fraction' },
      ...furtherTerms(costs, rescan).map(([{ label }, figure]): SheetFigure => ({
        label: `${costs.name}: ${label}, each`,
        figure,
        unit: 'seconds',
      })),
    ]),
    ...ifKnown({ label: 'Mix factor', figure: mixFactor, unit: 'fraction' }),
  ];
}

function claimFigures({ datasheet }: Sheet): SheetFigure[] {
  const units: Record<string, SheetFigure['unit']> = {
    newSessionsPerSecond: 'sessions/s',
    packetsPerSecond: 'packets/s',
  };
  return CLAIM_FIELDS.flatMap((field) => {
    const value = datasheet?.[field];
    return ifKnown({
      label: `Datasheet: ${CLAIM_LABELS[field]}`,
      figure: value ? { value, origin: 'assumed', note: "The vendor's claim, unverified." } : null,
      unit: units[field] ?? 'bit/s',
    });
  });
}

/** What the sheet itself holds, the unknown figures too. */
export function statedFigures(sheet: Sheet): SheetFigure[] {
  const { firewall, ips, ceilings } = sheet;
  return [
    ...claimFigures(sheet),
    ...(firewall ? firewallFigures(firewall) : []),
    ...(ips ? ipsFigures(ips) : []),
    { label: 'Port rate', figure: ceilings.portBitsPerSecond, unit: 'bit/s' },
    { label: 'Session table', figure: ceilings.concurrentSessions, unit: 'sessions' },
    ...ifKnown({ label: 'TLS decryption rate', figure: ceilings.tlsBitsPerSecond, unit: 'bit/s' }),
    ...ifKnown({ label: 'IPsec rate', figure: ceilings.ipsecBitsPerSecond, unit: 'bit/s' }),
    ...ifKnown({ label: 'One flow', figure: ceilings.singleFlowBitsPerSecond, unit: 'bit/s' }),
  ];
}

/** With the firewall costs that a datasheet gives. Its inspection costs are Suricata's, and show where they are used. */
export function sheetFigures(sheet: Sheet): SheetFigure[] {
  return statedFigures({ ...sheet, firewall: priced(sheet).firewall });
}

export function formatFigure({ figure, unit, isRate }: SheetFigure): string {
  if (!figure) return UNKNOWN;
  const { value } = figure;
  if (unit === 'seconds') return `${isRate ? `${formatNumber(1 / value)}/s, ` : ''}${formatMicroseconds(value)}`;
  return unit === 'bit/s' ? formatBitRate(value, 4) : formatNumber(value);
}

export function sheetTable(sheet: Sheet): ReportTable {
  return table(
    "The device's figures",
    ['Figure', '>Value', 'Origin', 'Note'],
    sheetFigures(sheet).map((entry) => [
      entry.label,
      formatFigure(entry),
      entry.figure?.origin ?? '',
      entry.figure?.note ?? '',
    ]),
  );
}

/** How and where the figures were found. */
export function sheetFacts(sheet: Sheet): Facts {
  const { datasheet, price, cores } = sheet;
  return knownFacts([
    ['Evidence', EVIDENCE_LABELS[sheet.evidence]],
    ['Source of its figures', sheet.source ?? 'Not stated'],
    ['Firmware', sheet.firmware],
    ['Rule set', sheet.ruleSet],
    ['Test method', sheet.testMethod],
    ['Date of its figures', sheet.date],
    ['Datasheet figures from', datasheet?.transcribedFrom],
    ["Vendor's datasheet", datasheet?.vendorDocument],
    ['Datasheet conditions', datasheet?.conditions],
    ['Cores', cores === null ? null : formatNumber(cores)],
    ['Price', price && formatPrice(price)],
  ]);
}
