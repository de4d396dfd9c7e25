/** Any other table of flows, once the user has said which column is which. */
import { COLUMN_ROLES } from '../../base/ambiguity';
import { keysOf } from '../../base/collections';
import { quote } from '../../base/errors';
import { formatList } from '../../base/format';
import { headerKey } from '../../tables/columns';
import { PROTOCOL } from '../flows/protocols';
import { eachRow, findHeader, type TableSpec } from '../text/delimited';
import type { TextFile } from '../text/text-file';
import { askForColumns, guessHeaders, REQUIRED_ROLES } from './column-question';
import { ColumnClock, refuseOtherThanBytes, timeUnitOf } from './column-units';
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
  refuseOtherThanBytes(columns);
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

export const FLOW_CSV: SummaryFormat = {
  description: DESCRIPTION,
  canBeSampled: true,
  matches: (file) => guessHeaders(file) !== null,
  open(settings, { answers: { columns, bytesLayer = 'ip', direction = columns?.replyBytes ? 'two-way' : 'one-way' } }) {
    const flows = new FlowCollector(
      { description: sentenceOf(DESCRIPTION), kind: 'log', direction, bytesLayer },
      settings,
    );
    const clocks: ColumnClock[] = [];
    return {
      read(file) {
        const { transport, columns: own = {} } = file.answers;
        const clock = new ColumnClock(own);
        clocks.push(clock);
        const options = {
          protocol: transport && PROTOCOL[transport],
          durationUnit: timeUnitOf(own.duration),
          secondsOf: clock.secondsOf,
        };
        return eachRow(file, specOf(file), (fields) => flows.add(readFlow(fields, options)));
      },
      finish(name) {
        if (flows.totals.records === 0) throw noTraffic(DESCRIPTION);
        const { window, records } = flows.totals;
        const doubts = clocks.map((clock) => clock.warnings(window, records)).find(({ length }) => length > 0);
        for (const doubt of doubts ?? []) flows.warnings.add(doubt);
        return flows.finish(name);
      },
    };
  },
};
