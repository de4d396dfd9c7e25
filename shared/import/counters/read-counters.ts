import { InputError } from '../../base/errors';
import { withoutStyling } from '../text/text-file';
import { readAsa } from './asa';
import { readFortigate } from './fortigate';
import { readPanos } from './panos';
import { readPf } from './pf';
import type { Reading } from './reading';

const READERS = [readPanos, readFortigate, readAsa, readPf];

/** `null` when the text is from none of the commands. Prompts, indents and other output around it do no harm. */
export function findCounters(pasted: string): Reading | null {
  const lines = withoutStyling(pasted)
    .split(/[\r\n]+/)
    .map((line) => line.replace(/\s+/g, ' ').trim());
  const text = lines.filter(Boolean).join('\n');
  return READERS.reduce<Reading | null>((found, read) => found ?? read(text), null);
}

export function readCounters(pasted: string): Reading {
  const reading = findCounters(pasted);
  if (!reading) {
    throw new InputError(
      'This is not the output of PAN-OS "show session info", FortiGate "get system performance status", ' +
        'ASA "show perfmon" and "show traffic", or "pfctl -si".',
    );
  }
  const { bitsPerSecond, packetsPerSecond, newSessionsPerSecond } = reading.counters;
  if (bitsPerSecond ?? packetsPerSecond ?? newSessionsPerSecond) return reading;
  throw new InputError('These counters show no traffic. Read them on the active device, at its busiest time.');
}
