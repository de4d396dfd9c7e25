/** Refuses totals that no network has, since they mean that the file was misread. */
import { InputError } from '../../base/errors';
import { formatCount } from '../../base/format';
import { MAX_DURATION_SECONDS } from '../flows/assemble';
import type { LogWindow } from './log-window';

/** An IPv4 header, and the largest frame that offload makes. */
const PACKET_BYTES = { min: 20, max: 262_144 };

export function refuseImpossiblePackets(packets: number, bytes: number): void {
  if (!(packets > 0 && bytes > 0) || (bytes >= PACKET_BYTES.min * packets && bytes <= PACKET_BYTES.max * packets))
    return;
  throw new InputError(
    `${formatCount(bytes, 'byte')} in ${formatCount(packets, 'packet')} is no possible packet size. ` +
      'Check that the columns count bytes and packets, and are not swapped.',
  );
}

/** A spreadsheet's numbers for the days from 2000 to 2100, and a month of them. */
const DAY_NUMBERS = { from: 36_526, to: 73_051, span: 31 };

export function refuseImpossibleTimes(
  { whole: { fromSeconds, toSeconds }, latestStartSeconds }: LogWindow,
  isLog: boolean,
): void {
  if (toSeconds - fromSeconds > MAX_DURATION_SECONDS) throw new InputError('The times span centuries.');
  if (
    isLog &&
    fromSeconds > DAY_NUMBERS.from &&
    fromSeconds < DAY_NUMBERS.to &&
    latestStartSeconds - fromSeconds < DAY_NUMBERS.span
  ) {
    throw new InputError(
      "The times look like a spreadsheet's day numbers, not seconds. Use the file as it was first written.",
    );
  }
}
