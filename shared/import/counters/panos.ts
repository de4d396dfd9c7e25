/** PAN-OS `show session info`. */
import { groupBy } from '../../base/collections';
import { highest, numbersIn, total, type CounterReader } from './reading';

const BITS_PER_UNIT: Record<string, number> = { k: 1e3, m: 1e6, g: 1e9 };

export const readPanos: CounterReader = (text) => {
  if (!/New connection establish rate:|Number of sessions supported:/i.test(text)) return null;
  // A large box prints a block for each data plane. One that comes twice was read twice.
  const planes = [...groupBy(text.split(/(?=target-dp:)/), (block) => /^target-dp: ?(\S+)/.exec(block)?.[1]).values()];
  const sum = (valuesIn: (plane: string) => number[]): number | null =>
    total(planes.map((blocks) => highest(valuesIn(blocks.join('\n')))));
  const bitRates = (plane: string): number[] =>
    Array.from(
      plane.matchAll(/Throughput: ?([\d,.]+) ?([kmg]?)bps/gi),
      ([, digits = '', prefix = '']) => Number(digits.replaceAll(',', '')) * (BITS_PER_UNIT[prefix.toLowerCase()] ?? 1),
    );
  return {
    counters: {
      bitsPerSecond: sum(bitRates),
      packetsPerSecond: sum((plane) => numbersIn(plane, /Packet rate: ?([\d,]+)/gi)),
      newSessionsPerSecond: sum((plane) => numbersIn(plane, /New connection establish rate: ?([\d,]+)/gi)),
      openSessions: sum((plane) => numbersIn(plane, /Number of (?:allocated|active) sessions: ?([\d,]+)/gi)),
    },
    note: 'PAN-OS "show session info", with its data planes summed. It may leave out traffic that hardware offloads.',
  };
};
