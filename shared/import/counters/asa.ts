/** Cisco ASA `show perfmon`, `show traffic` and `show conn count`, pasted together. */
import { groupBy, maxBy } from '../../base/collections';
import { frameBytesOf } from '../../traffic/framing';
import { highest, numbersIn, total, type CounterReader } from './reading';

interface Rate {
  packets: number;
  bytes: number;
}

/** Over the last minute, the last five, and the time since the counters were cleared. */
const INPUT_RATES = [
  /1 minute input rate (\d+) pkts\/sec, (\d+) bytes/,
  /5 minute input rate (\d+) pkts\/sec, (\d+) bytes/,
  /received \(in .*\n.*\n(\d+) pkts\/sec (\d+) bytes/,
];

/** Every packet comes in once, so the inputs of the named interfaces add up to the load. */
function busiestRate(text: string): Rate {
  // The physical interfaces repeat the named ones, and are all that follows this title until the next command.
  const named = text.replace(/Aggregated Traffic on Physical Interface[^#]*/g, '');
  const blocks = named.split(/^(?=\S+:\nreceived )/m);
  const interfaces = [...groupBy(blocks, (block) => block.split('\n', 1)[0]).values()];
  const rates = INPUT_RATES.map((pattern) => {
    const sum = (group: number): number =>
      total(
        interfaces.map((readings) => highest(readings.map((block) => Number(pattern.exec(block)?.[group] ?? 0)))),
      ) ?? 0;
    return { packets: sum(1), bytes: sum(2) };
  });
  return maxBy(rates, ({ bytes }) => bytes);
}

export const readAsa: CounterReader = (text) => {
  if (!/PERFMON STATS|minute input rate \d+ pkts\/sec|^received \(in [\d.]+ secs\)/m.test(text)) return null;
  const { packets, bytes } = busiestRate(text);
  const rateOf = (title: string): number | null =>
    highest(numbersIn(text.match(new RegExp(`^${title} \\d.*`, 'gm'))?.join(' ') ?? '', /(?<!\d)(\d+)\/s/g));
  return {
    counters: {
      // Named interfaces count from the IP header.
      bitsPerSecond: packets > 0 && bytes > 0 ? 8 * packets * frameBytesOf(bytes / packets) : null,
      packetsPerSecond: packets || null,
      newSessionsPerSecond: rateOf('Connections') ?? total([rateOf('TCP Conns'), rateOf('UDP Conns')]),
      openSessions: highest(numbersIn(text, /^(\d+) in use, \d+ most used/gm)),
    },
    note: 'Cisco ASA "show perfmon" and "show traffic": the inputs of the named interfaces, in the busiest period shown.',
  };
};
