/** The table of envelopes that people type: one row for each sensor and payload size. */
import { groupBy } from '../../base/collections';
import { InputError, quote } from '../../base/errors';
import { formatBitRate, formatList, formatNumber } from '../../base/format';
import { LIMITS } from '../../base/limits';
import { rescale } from '../../base/quantity';
import { nameSchema, parseDocument, type Notice } from '../../base/schema';
import type { Columns } from '../../tables/columns';
import { openFile, openText, type Content } from '../../tables/content';
import type { Row } from '../../tables/row';
import { noticeOf, readSingleTable, unreadNotice, type TableFormat } from '../../tables/table';
import { lineRate } from './schaelicke';
import {
  envelopeSchema,
  linkRateSchema,
  MAX_ENVELOPE_POINTS,
  pointSchema,
  type Envelope,
  type EnvelopePoint,
} from './schema';

const COLUMNS = {
  model: { aliases: ['sensor', 'platform', 'system'] },
  link_mbps: { unit: 'megabitsPerSecond', magnitude: 'large', stems: ['link', 'link rate', 'link speed'] },
  payload_bytes: { unit: 'bytes', magnitude: 'large', aliases: ['payload', 'payload size'] },
  max_header_rules: { unit: 'count', magnitude: 'large', aliases: ['header rules'] },
  max_payload_rules: { unit: 'count', magnitude: 'large', aliases: ['payload rules'] },
  packets_per_s: { unit: 'perSecond', magnitude: 'large', aliases: ['pps', 'packet rate'] },
} satisfies Columns<string>;
type Name = keyof typeof COLUMNS;

const FORMAT: TableFormat<Name> = {
  description: 'a sensor envelope',
  expected: 'a sensor envelope as CSV, TSV, XLSX or JSON',
  columns: COLUMNS,
  required: ['model', 'link_mbps', 'payload_bytes', 'max_header_rules', 'max_payload_rules'],
};

const FIELD_COLUMNS: Record<string, Name> = {
  model: 'model',
  linkBitsPerSecond: 'link_mbps',
  payloadBytes: 'payload_bytes',
  maxHeaderRules: 'max_header_rules',
  maxPayloadRules: 'max_payload_rules',
  packetsPerSecond: 'packets_per_s',
};

const rowSchema = pointSchema.extend({ model: nameSchema, linkBitsPerSecond: linkRateSchema });

interface Measurement extends Pick<Envelope, 'model' | 'linkBitsPerSecond'> {
  row: Row<Name>;
  point: EnvelopePoint;
}

function readRow(row: Row<Name>): Measurement[] {
  const megabits = row.number('link_mbps');
  const cells = {
    model: row.text('model'),
    linkBitsPerSecond: megabits && rescale(megabits, 1e6),
    payloadBytes: row.number('payload_bytes'),
    maxHeaderRules: row.number('max_header_rules'),
    maxPayloadRules: row.number('max_payload_rules'),
    packetsPerSecond: row.number('packets_per_s'),
  };
  const read = row.check(rowSchema, cells, (path) => FIELD_COLUMNS[path] ?? 'model');
  if (!read) return [];
  const { model, linkBitsPerSecond, ...point } = read;
  if ((point.packetsPerSecond ?? 0) > Math.ceil(lineRate(linkBitsPerSecond, point.payloadBytes, 0))) {
    row.fail(
      'packets_per_s',
      `A link of ${formatBitRate(linkBitsPerSecond)} cannot carry so many packets of this size.`,
    );
  }
  return [{ row, model, linkBitsPerSecond, point }];
}

function checkTogether(measurements: readonly [Measurement, ...Measurement[]]): void {
  const [first] = measurements;
  for (const { row, linkBitsPerSecond } of measurements) {
    if (linkBitsPerSecond === first.linkBitsPerSecond) continue;
    const other = `${first.row.label} gives ${formatBitRate(first.linkBitsPerSecond)} for ${quote(first.model)}.`;
    row.fail('link_mbps', `${other} Give the tests on another link a model name of their own.`);
  }
  const onLink = measurements.filter(({ linkBitsPerSecond }) => linkBitsPerSecond === first.linkBitsPerSecond);
  for (const [earlier, ...repeats] of groupBy(onLink, ({ point }) => point.payloadBytes).values()) {
    for (const { row } of repeats) row.fail('payload_bytes', `${earlier.row.label} has this size already. Keep one.`);
  }
  const tooMany = `A sensor may have at most ${formatNumber(MAX_ENVELOPE_POINTS)} payload sizes.`;
  measurements[MAX_ENVELOPE_POINTS]?.row.fail('payload_bytes', tooMany);
}

/** A slip in case or spacing must not split a sensor's sizes between two envelopes. */
function modelKey(model: string): string {
  return model.normalize('NFKC').toLowerCase().replace(/\s/g, '');
}

/** A row under a misspelt name would leave its sensor without that size, which may be the one that swamps it. */
function strayRows(sensors: readonly [Measurement, ...Measurement[]][]): Notice[] {
  const strays = sensors.some(({ length }) => length > 1) ? sensors.filter(({ length }) => length === 1) : [];
  return strays.map(([{ row, model }]) =>
    noticeOf(
      'lone-row',
      row.problemAt('model', `${quote(model)} has only this row. Check that it is not another sensor's, misspelt.`),
    ),
  );
}

function envelopesIn(content: Content): Envelope[] {
  if ('json' in content) return [parseDocument(envelopeSchema, content.json)];
  const table = readSingleTable(content.grids, FORMAT);
  const sensors = [...groupBy(table.rows.flatMap(readRow), ({ model }) => modelKey(model)).values()];
  sensors.forEach(checkTogether);
  table.throwProblems();
  const warnings = [...table.unread.map(unreadNotice), ...strayRows(sensors)].slice(0, LIMITS.warnings);
  return sensors.map((measurements) => ({
    model: measurements[0].model,
    linkBitsPerSecond: measurements[0].linkBitsPerSecond,
    points: measurements.map(({ point }) => point).toSorted((a, b) => a.payloadBytes - b.payloadBytes),
    warnings,
  }));
}

export function readEnvelopes(text: string): Envelope[] {
  return envelopesIn(openText(new TextEncoder().encode(text), FORMAT));
}

export async function readEnvelopeFile(bytes: Uint8Array): Promise<Envelope[]> {
  return envelopesIn(await openFile(bytes, FORMAT));
}

/** @param model May be left out where there is only one. */
export function pickEnvelope(envelopes: readonly Envelope[], model: string | null): Envelope {
  const [found, second] = envelopes.filter(
    (envelope) => model === null || modelKey(envelope.model) === modelKey(model),
  );
  if (found && !second) return found;
  const names = formatList(envelopes.map((envelope) => quote(envelope.model)));
  throw new InputError({ path: 'model', message: `Name one of the table's sensors: ${names}.` });
}

/** The paper's four sizes, with the counts left for the user to measure. */
export const ENVELOPE_TEMPLATE = [
  FORMAT.required.join(),
  ...[64, 512, 1000, 1452].map((size) => `My sensor,1000,${size},,`),
  '',
].join('\r\n');
