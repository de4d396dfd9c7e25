/** Any other table of flows, once the user has said which column is which. */
import { keysOf } from '../../collections';
import { quote } from '../../errors';
import { formatList } from '../../format';
import { headerKey } from '../../tables/columns';
import { PROTOCOL } from '../flows/protocols';
import { COLUMN_ROLES } from '../question';
import { eachRow, findHeader, type TableSpec } from '../text/delimited';
import type { TextFile } from '../text/text-file';
import { askForColumns, guessHeaders, REQUIRED_ROLES } from './column-question';
import { readFlow, type FlowField } from './flow';
import { FlowCollector } from './flow-collector';
import { noTraffic, sentenceOf, type SummaryFormat } from './format';

const DESCRIPTION = 'a table of flows';

function specOf(file: TextFile): TableSpec<FlowField> {
  const { columns, transport } = file.answers;
  if (!columns) throw askForColumns(file, 'This looks like a table of flows, in a layout that Headroom does not know.');
  const missing = [...REQUIRED_ROLES, ...(transport ? [] : (['protocol'] as const))].filter(
    (role) => columns[role] === undefined,
  );
  if (missing.length > 0) throw askForColumns(file, `No column is given for ${formatList(missing)}.`);
  const spellings = Object.fromEntries(Object.entries(columns).map(([role, header]) => [role, [header]]));
  const spec: TableSpec<FlowField> = {
    spellings,
    required: ['bytes', ...keysOf(COLUMN_ROLES).filter((role) => role in columns && role !== 'bytes')],
  };
  if (findHeader(file, spec)) return spec;
  const known = new Set(guessHeaders(file)?.map(headerKey));
  const absent = Object.values(columns).filter((header) => !known.has(headerKey(header)));
  throw askForColumns(file, `No header row has the column ${formatList(absent.map(quote))}.`);
}

const UNITS: [RegExp, seconds: number][] = [
  [/ ns(ecs?)? |nano/, 1e-9],
  [/ [uµμ]s(ecs?)? |micro/, 1e-6],
  [/ ms(ecs?)? |milli|switched|uptime/, 1e-3],
  [/ min(ute)?s? /, 60],
];

/** From a header such as "Duration (ms)" or "durationMs". */
function unitOf(header = ''): number {
  const words = ` ${header
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[^\p{L}]+/gu, ' ')
    .toLowerCase()} `;
  return UNITS.find(([pattern]) => pattern.test(words))?.[1] ?? 1;
}

/** From 2001 to 2039. */
const EPOCH_SECONDS = { from: 1e9, to: 2.2e9 };

/** An epoch time shows its own unit. Any other, such as NetFlow's milliseconds of uptime, is in its header's. */
function clockOf(header: string | undefined): (time: number) => number {
  const unit = unitOf(header);
  return (time) => (time > EPOCH_SECONDS.from && time < EPOCH_SECONDS.to ? time : time * unit);
}

export const FLOW_CSV: SummaryFormat = {
  description: DESCRIPTION,
  canBeSampled: true,
  matches: (file) => guessHeaders(file) !== null,
  open(settings, { answers: { columns, bytesLayer = 'ip', direction = columns?.replyBytes ? 'two-way' : 'one-way' } }) {
    const flows = new FlowCollector(
      { description: sentenceOf(DESCRIPTION), kind: 'log', direction, bytesLayer },
      settings,
    );
    return {
      read(file) {
        const { transport, columns: own } = file.answers;
        const options = {
          protocol: transport && PROTOCOL[transport],
          durationUnit: unitOf(own?.duration),
          secondsOf: clockOf(own?.start ?? own?.end),
        };
        return eachRow(file, specOf(file), (fields) => flows.add(readFlow(fields, options)));
      },
      finish(name) {
        if (flows.totals.records === 0) throw noTraffic(DESCRIPTION);
        return flows.finish(name);
      },
    };
  },
};
