/** Typed traffic that is possible, but more probably a slip. A table, a JSON profile and the form get the same checks. */
import { keysOf } from '../base/collections';
import { quote } from '../base/errors';
import { formatBytes, formatDuration, formatNumber, formatPercent } from '../base/format';
import { LIMITS } from '../base/limits';
import type { Profile, TrafficClass } from './profile';

export const IMPLAUSIBLE = 'implausible-value';

/** Our own bounds, wide enough for jumbo frames, backups, and sessions that last for days. */
const USUAL = {
  packetBytes: { label: 'bytes per packet', low: 0, high: 9_216, format: formatBytes },
  segmentBytes: { label: 'bytes per segment', low: 10, high: 9_216, format: formatBytes },
  flowBytes: { label: 'bytes per flow', low: 0, high: 1e12, format: formatBytes },
  packetsPerFlow: { label: 'packets per flow', low: 0, high: 1e9, format: formatNumber },
  flowsPerSecond: { label: 'flows per second', low: 0, high: 1e8, format: formatNumber },
  durationSeconds: { label: 'seconds per flow', low: 0, high: 7 * 86_400, format: formatDuration },
};

/** Less than the shortest HTTP request with its reply. */
const SMALLEST_TCP_FLOW_BYTES = 100;

interface Doubt {
  field: keyof typeof USUAL;
  message: string;
}

export function doubtfulFigures({ typed, flowsPerSecond, transport }: TrafficClass): Doubt[] {
  return keysOf(USUAL).flatMap((field) => {
    const { low, high, format } = USUAL[field];
    const value = field === 'flowsPerSecond' ? flowsPerSecond : typed?.[field];
    const isTcpFlow = field === 'flowBytes' && transport === 'tcp';
    // Zero is never a slip in the unit.
    if (!value || (value >= (isTcpFlow ? SMALLEST_TCP_FLOW_BYTES : low) && value <= high)) return [];
    return { field, message: `${format(value)} is unusually ${value > high ? 'high' : 'low'}. Check the unit.` };
  });
}

/** Leaves room for shares that were each rounded. */
const TOTAL_TOLERANCE = 0.05;

/** For shares that were written as percentages, which are meant to make 100. */
export function doubtfulTotal(shares: number, classes: number): string[] {
  const isOff = classes > 1 && Math.abs(shares - 1) > TOTAL_TOLERANCE;
  return isOff ? [`The shares add up to ${formatPercent(shares)}, and were scaled to 100%.`] : [];
}

/** Adds a warning for each doubtful figure, unless the profile has kept one from its table, which names the cell. */
export function withDoubts(profile: Profile): Profile {
  const doubts = profile.classes.flatMap((entry, index) =>
    doubtfulFigures(entry)
      .filter(({ message }) => !profile.warnings.some((warning) => warning.message.endsWith(message)))
      .map(({ field, message }) => ({
        code: IMPLAUSIBLE,
        message: `Class ${index + 1} (${quote(entry.name)}), ${USUAL[field].label}: ${message}`,
      })),
  );
  return { ...profile, warnings: [...profile.warnings, ...doubts].slice(0, LIMITS.warnings) };
}
