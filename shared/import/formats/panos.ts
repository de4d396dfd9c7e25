/** PAN-OS traffic logs, from syslog or exported as CSV. Palo Alto's "Traffic Log Fields" page gives the positions. */
import { ENDING } from '../flows/session';
import { readFlow, subtractReplies, type FlowField } from '../summary/flow-record';
import { cellsOf, RowFields } from '../text/delimited';
import type { Spellings } from '../text/fields';
import { IncompleteRecord } from '../text/text-file';
import { flowFormat } from './format';

type Name = FlowField | 'subtype' | 'logged' | 'repeats' | 'endReason';

/** Counted from the Type field, since a syslog prefix may hold commas. */
const POSITIONS: [Name, title: string, position: number][] = [
  ['subtype', 'Threat/Content Type', 1],
  ['logged', 'Generated Time', 3],
  ['sourceAddress', 'Source Address', 4],
  ['destinationAddress', 'Destination Address', 5],
  ['application', 'Application', 11],
  ['repeats', 'Repeat Count', 20],
  ['sourcePort', 'Source Port', 21],
  ['destinationPort', 'Destination Port', 22],
  ['protocol', 'Protocol', 26],
  ['bytes', 'Bytes', 28],
  ['replyBytes', 'Bytes Received', 30],
  ['packets', 'Packets', 31],
  ['start', 'Start Time', 32],
  ['duration', 'Elapsed Time', 33],
  ['replyPackets', 'Packets Received', 42],
  ['endReason', 'Session End Reason', 43],
];
const FIELDS: Spellings<Name> = Object.fromEntries(POSITIONS.map(([name, title]) => [name, [title]]));
const TITLES = Array.from({ length: 44 }, (_, at) => POSITIONS.find(([, , position]) => position === at)?.[1] ?? '');

/** Finds the Type field, and captures the separator around it. */
const LOG_TYPE = /([,;\t|]) ?"?(?:TRAFFIC|THREAT|SYSTEM|CONFIG)"? ?\1 ?"?[a-z\d]/;

export const PANOS = flowFormat({
  description: 'a PAN-OS log',
  advice: 'Export the traffic log, with "Log at Session End" turned on.',
  kind: 'log',
  direction: 'two-way',
  bytesLayer: 'frame',
  matches: ({ headLines }) => headLines.some((line) => LOG_TYPE.test(line) && /\d{4}\W\d\d\W\d\d/.test(line)),
  read(file, flows) {
    const fields = new RowFields(file, FIELDS).useHeader(TITLES);
    return file.eachLine((line) => {
      const cells = line.includes('TRAFFIC') ? cellsOf(line, LOG_TYPE.exec(line)?.[1] ?? ',') : [];
      if (!cells.includes('TRAFFIC')) return;
      fields.cells = cells.slice(cells.indexOf('TRAFFIC'));
      // The session is logged again at its end.
      if (fields.text('subtype') === 'start') return;
      if (!fields.reaches('replyPackets'))
        throw new IncompleteRecord('This traffic log entry stops before its last fields.');
      const record = subtractReplies(readFlow(fields));
      // An idle session is logged only after its timeout, which Elapsed Time leaves out.
      record.loggedSeconds = fields.time('logged') ?? undefined;
      record.sessions = fields.packets('repeats') || 1;
      record.ending = fields.text('endReason') === 'aged-out' ? ENDING.timedOut : ENDING.closed;
      flows.add(record);
    });
  },
});
