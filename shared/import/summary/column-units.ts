/** The units of a table of flows in an unknown layout, which only its headers and its values can tell. */
import type { ColumnMap } from '../../base/ambiguity';
import { InputError, quote } from '../../base/errors';
import { formatDuration } from '../../base/format';
import { when } from '../../base/notice';
import type { Notice } from '../../base/schema';
import { MAX_DURATION_SECONDS } from '../flows/assemble';
import { epochSeconds } from '../text/values';
import type { LogWindow } from './log-window';

/** "durationMs" and "Duration (ms)" both give " duration ms ". */
function wordsOf(header = ''): string {
  const words = header.replace(/([a-z])([A-Z])/g, '$1 $2').replace(/[^\p{L}]+/gu, ' ');
  return ` ${words.toLowerCase().trim()} `;
}

/** The first match wins. NetFlow counts a router's uptime in milliseconds. */
const TIME_UNITS: [RegExp, seconds: number][] = [
  [/ ns(ecs?)? |nano/, 1e-9],
  [/ [uµμ]s(ecs?)? |micro/, 1e-6],
  [/ ms(ecs?)? |milli/, 1e-3],
  [/ min(ute)?s? /, 60],
  [/ (h|hours?) /, 3600],
  [/ (s|secs?|seconds?) /, 1],
  [/switched|up ?time/, 1e-3],
];

/** In seconds, where the header names one. */
export function timeUnitOf(header: string | undefined): number | undefined {
  const words = wordsOf(header);
  return TIME_UNITS.find(([pattern]) => pattern.test(words))?.[1];
}

/** "Bytes/s" is a rate, and "bytes_s2c" a direction. */
const NOT_BYTES =
  / ([kmg]i? ?b(ytes?|its?|ps)?|(kilo|mega|giga) ?(byte|bit)s?|bits?|bps|bytes (per )?(s(?= $)|sec(ond)?)) /;

export function refuseOtherThanBytes({ bytes, replyBytes }: ColumnMap): void {
  const column = [bytes, replyBytes].find((header) => NOT_BYTES.test(wordsOf(header?.replace(/(32|64)\W?bit/i, ''))));
  if (column === undefined) return;
  throw new InputError({ column, message: "This header names another unit than bytes. Export each flow's bytes." });
}

/** From 2001 to 2039. */
const EPOCH_SECONDS = { from: 1e9, to: 2.2e9 };
/** Too few flows say nothing about their durations. */
const MIN_RECORDS = 20;

/** Reads the times that are bare numbers, and says where their unit, or that of the durations, is in doubt. */
export class ColumnClock {
  private readonly header: string | undefined;
  private readonly unit: number;
  private first: number | undefined;
  private readsEpochSeconds = false;

  constructor(private readonly columns: ColumnMap) {
    this.header = columns.start ?? columns.end;
    this.unit = timeUnitOf(this.header) ?? 1;
  }

  /** Some tools print epoch seconds under NetFlow's name for milliseconds of uptime. The first time but 0 decides for all. */
  readonly secondsOf = (bare: number): number => {
    // "min(time)" is the least of some epoch times, and no count of minutes.
    if (this.unit === 1 || (this.unit > 1 && bare > EPOCH_SECONDS.from)) return epochSeconds(bare);
    // Centuries away, so in a finer unit than the header's.
    if (bare * this.unit > MAX_DURATION_SECONDS) return epochSeconds(bare);
    if (this.first === undefined && bare !== 0) {
      this.first = bare;
      const isUptime = /up ?time/.test(wordsOf(this.header));
      this.readsEpochSeconds = bare > EPOCH_SECONDS.from && bare < EPOCH_SECONDS.to && !isUptime;
    }
    return this.readsEpochSeconds ? bare : bare * this.unit;
  };

  warnings(window: LogWindow, records: number): Notice[] {
    const day = this.readsEpochSeconds ? new Date(1000 * (this.first ?? 0)).toISOString().slice(0, 10) : '';
    return [
      ...when(
        day,
        'ambiguous-times',
        `${quote(this.header ?? '')} is read as epoch seconds, from ${day} on. If the flows are not from that day, the rates are ` +
          'far too low: put "uptime" and the unit in the header, as in "Start uptime (ms)".',
      ),
      ...(records < MIN_RECORDS ? [] : this.durationWarning(window)),
    ];
  }

  private durationWarning(window: LogWindow): Notice[] {
    const { start, end, duration } = this.columns;
    if (duration === undefined || timeUnitOf(duration) !== undefined || (start && end)) return [];
    const { whole, latestStartSeconds, earliestEndSeconds } = window;
    const stated = start ? latestStartSeconds - whole.fromSeconds : whole.toSeconds - earliestEndSeconds;
    const { fromSeconds, toSeconds } = window.span();
    if (!(toSeconds - fromSeconds > 2 * stated)) return [];
    const message =
      `The flows ${start ? 'start' : 'end'} within ${formatDuration(stated)}, but cover ${formatDuration(toSeconds - fromSeconds)} with ${quote(duration)} ` +
      'read as seconds. If it is in a smaller unit, the rates are far too low: name that in the header, as in "Duration (ms)".';
    return [{ code: 'ambiguous-times', message }];
  }
}
