/** `pfctl -si`. Its counts run from when pf was enabled, so two readings are worth far more than one. */
import { InputError } from '../../base/errors';
import { formatNumber } from '../../base/format';
import { frameBytesOf } from '../../traffic/framing';
import { total, type CounterReader } from './reading';

interface Counts {
  seconds: number;
  bytes: number;
  packets: number;
  searches: number;
  inserts: number;
  entries: number;
}

/** A forwarded packet is looked up, and its connection gets a state, on both interfaces that it crosses. */
const STATES_PER_SESSION = 2;

function countsOf(block: string): Counts {
  const [days = 0, hours = 0, minutes = 0, seconds = 0] =
    /for (\d+) days? (\d+):(\d+):(\d+)/.exec(block)?.slice(1).map(Number) ?? [];
  // These have a column each for IPv4 and IPv6, and are there only with "set loginterface".
  const sum = (pattern: RegExp): number =>
    total(Array.from(block.matchAll(pattern)).flatMap(([, v4, v6]) => [Number(v4), Number(v6)])) ?? 0;
  // The source tracking table repeats these titles further down.
  const first = (title: string): number => Number(new RegExp(`^${title} (\\d+)`, 'm').exec(block)?.[1] ?? 0);
  return {
    seconds: ((days * 24 + hours) * 60 + minutes) * 60 + seconds,
    bytes: sum(/^Bytes (?:In|Out) (\d+) (\d+)/gm),
    packets: sum(/^(?:Passed|Blocked) (\d+) (\d+)/gm),
    searches: first('searches'),
    inserts: first('inserts'),
    entries: first('current entries'),
  };
}

export const readPf: CounterReader = (text) => {
  const readings = text
    .split(/(?=Status: (?:En|Dis)abled)/)
    .filter((block) => block.startsWith('Status:') && block.includes('State Table'))
    .map(countsOf);
  const last = readings.at(-1);
  if (!last) return null;
  const earlier = readings.length > 1 ? readings[0] : undefined;
  const gain = (field: keyof Counts): number => last[field] - (earlier?.[field] ?? 0);
  const seconds = gain('seconds');
  if (seconds <= 0 || Math.min(gain('searches'), gain('inserts'), gain('packets'), gain('bytes')) < 0) {
    throw new InputError(
      'These pf counters cover no time, or went backwards. pf must be enabled, and a second reading must follow the first, with no reset between.',
    );
  }
  const packets = gain('packets');
  const period = earlier
    ? `over the ${formatNumber(seconds)} s between two readings`
    : `averaged over all ${formatNumber(seconds / 3600, 2)} hours since pf was enabled, which hides every peak (paste two readings a minute apart instead)`;
  return {
    counters: {
      bitsPerSecond: packets > 0 ? (8 * packets * frameBytesOf(gain('bytes') / packets)) / seconds : null,
      packetsPerSecond: (packets || gain('searches') / STATES_PER_SESSION) / seconds || null,
      newSessionsPerSecond: gain('inserts') / STATES_PER_SESSION / seconds || null,
      openSessions: Math.ceil(last.entries / STATES_PER_SESSION) || null,
    },
    isLongAverage: !earlier,
    note: `"pfctl -si", ${period}. Two states count as one forwarded session.`,
  };
};
