/** One import of text files: they must be of one format, and what was odd about them goes into the profile. */
import { InputError } from '../../base/errors';
import { formatCount, formatList } from '../../base/format';
import { when } from '../../base/notice';
import type { Profile } from '../../traffic/profile';
import type { ImportSettings } from '../settings';
import type { TextFile } from '../text/text-file';
import type { SummaryFormat, SummaryReader } from './format';

export { TextFile } from '../text/text-file';
export { summaryFormatOf } from './formats';

export class SummaryImport {
  private readonly reader: SummaryReader;
  private readonly unread: string[] = [];
  private isRounded = false;
  private lastTimeOfDay = NaN;

  constructor(
    readonly format: SummaryFormat,
    settings: ImportSettings,
    first: TextFile,
  ) {
    if (settings.samplingRate > 1 && !format.canBeSampled) {
      throw new InputError(`A sampling rate is for sampled flow records, and ${format.description} has none.`);
    }
    this.reader = format.open(settings, first);
  }

  async read(name: string, file: TextFile): Promise<void> {
    file.lastTimeOfDay = this.lastTimeOfDay;
    await this.reader.read(file);
    this.lastTimeOfDay = file.lastTimeOfDay;
    this.isRounded ||= file.isRounded;
    if (file.unreadRows > 0)
      this.unread.push(`${formatCount(file.unreadRows, 'row')} of ${name}, from row ${file.firstUnreadRow}`);
  }

  finish(name: string): Profile {
    const profile = this.reader.finish(name);
    const warnings = [
      ...when(
        this.unread.length > 0,
        'unread-rows',
        `Some text is not data, and was left out: ${formatList(this.unread)}.`,
      ),
      ...when(
        this.isRounded,
        'rounded-figures',
        'Large counts are printed rounded, as in "14 kB", and are taken as printed. The real ones may be a few percent higher.',
      ),
    ];
    return { ...profile, warnings: [...warnings, ...profile.warnings] };
  }
}
