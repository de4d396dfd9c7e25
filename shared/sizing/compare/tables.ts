/** A ranking on paper, where the page's many columns would leave the names no room. */
import { deviceName, EVIDENCE_LABELS } from '../../devices/sheet';
import { formatNumber, formatPrice, UNKNOWN } from '../../format';
import type { Block } from '../../report/blocks';
import { versionText } from '../../report/sources';
import { table } from '../../report/table';
import type { Comparison, RankedDevice } from './comparison';
import type { Ranked } from './rank';
import { lowEndRunsOutText, rangeText, rankingColumns, shortName, type RankingColumn } from './wording';

const MOST_PRINTED = 500;

function tableOf(title: string, columns: readonly RankingColumn[], devices: readonly RankedDevice[]): Block {
  const rows = devices.map((device, at) => [formatNumber(at + 1), ...columns.map(({ text }) => text(device))]);
  return { type: 'table', table: table(title, ['>Rank', ...columns.map(({ heading }) => heading)], rows) };
}

export function shortlist(comparison: Comparison, length: number): Block {
  const wanted = ['Verdict', '>Capacity', '>In use', 'Runs out', '>Price', 'Evidence'];
  const columns = rankingColumns(comparison).filter(({ heading }) => wanted.includes(heading));
  const { devices } = comparison;
  const title = devices.length > length ? `The first ${length} of ${formatNumber(devices.length)}` : 'Ranking';
  return tableOf(title, [{ heading: 'Device', text: shortName }, ...columns], devices.slice(0, length));
}

/** As in "206 Mbit/s to 396 Mbit/s". */
const REPEATED_UNIT = /( \S+) to (\S+)\1$/;

/** By the heading of the column whose cells they go under. */
const SECOND_LINES: Record<string, (device: RankedDevice) => string | null> = {
  Device: ({ evidence }) => EVIDENCE_LABELS[evidence],
  '>Capacity': (device) =>
    rangeText(device) === UNKNOWN ? null : `(${rangeText(device).replace(REPEATED_UNIT, ' to $2$1')})`,
  'Runs out': (device) => (lowEndRunsOutText(device) === UNKNOWN ? null : `(low end: ${lowEndRunsOutText(device)})`),
  '>Price': ({ pricePerGigabit }) => pricePerGigabit && `(${formatPrice(pricePerGigabit)} per Gbit/s)`,
};

export function rankingBlocks(comparison: Comparison): Block[] {
  const columns = rankingColumns(comparison)
    .filter(({ heading }) => !['Range', 'At the low end', '>Per Gbit/s', 'Evidence'].includes(heading))
    .map(({ heading, text }): RankingColumn => ({
      heading,
      text: (device) => [text(device), SECOND_LINES[heading]?.(device)].filter(Boolean).join('\n'),
    }));
  const { devices } = comparison;
  const rest = `The CSV and the JSON hold the other ${formatNumber(devices.length - MOST_PRINTED)} devices too.`;
  return [
    tableOf('Ranking', columns, devices.slice(0, MOST_PRINTED)),
    ...(devices.length > MOST_PRINTED ? [{ type: 'text', text: rest } as const] : []),
  ];
}

/** A product line shares one source, which is given once. */
export function rankingSources(ranked: readonly Ranked[]): Block {
  const printed = ranked.slice(0, MOST_PRINTED).map(({ choice }) => choice);
  const sources = printed.map(({ document: { source, datasheet } }) =>
    [source, datasheet?.transcribedFrom && `Datasheet figures from ${datasheet.transcribedFrom}`]
      .filter(Boolean)
      .join('\n'),
  );
  const rows = printed.map(({ id, version, document }, at) => {
    const { datasheet, date } = document;
    const source = sources[at] ?? '';
    const first = sources.indexOf(source);
    const stated = source !== '' && first < at ? `As for rank ${first + 1}` : source || 'Not stated';
    return [
      formatNumber(at + 1),
      deviceName(document),
      versionText(id === null || version === null ? null : { id, version, isEdited: false }),
      [stated, datasheet?.vendorDocument && `Vendor's datasheet: ${datasheet.vendorDocument}`, date]
        .filter(Boolean)
        .join('\n'),
    ];
  });
  return { type: 'table', table: table('The ranked devices', ['>Rank', 'Device', 'Sheet version', 'Source'], rows) };
}
