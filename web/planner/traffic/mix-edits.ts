/** What an edit of the mix does to the rest of its profile: the rate, the record over time, the credit and the warnings. */
import { PRESETS } from '../../../shared/catalogue/presets';
import { isEstimateName } from '../../../shared/traffic/estimates';
import { mixOf, restateMix, totalShare } from '../../../shared/traffic/mix';
import { doubtfulTotal, IMPLAUSIBLE, withDoubts } from '../../../shared/traffic/plausibility';
import type { MixBy, Profile, TrafficClass } from '../../../shared/traffic/profile';
import { hasLostRecord, hasRecord, withRecordOf } from '../../../shared/traffic/record';
import type { Draft, TrafficChoice } from '../../plan/draft';
import { trafficIn } from '../../plan/replacing';
import { typedOverSource } from '../../plan/typed-over';

/** What edits have taken out of a profile, so that a later edit or an undo can put it back. */
interface Taken {
  /** The traffic as it last was with its record, or with its shares before they gave way to empty rates. */
  before?: TrafficChoice;
  /** What its rates came to, before they became shares. */
  bitsPerSecond?: number;
}

export interface MixDraft extends Draft {
  /** It holds only while the traffic has these classes, which tells it from any that has since been loaded. */
  takenFromMix?: Taken & { classes: string };
}

export function takenFrom({ takenFromMix, traffic }: MixDraft): Taken {
  return takenFromMix?.classes === JSON.stringify(traffic.classes) ? takenFromMix : {};
}

function hasEmptyRates({ classes }: Profile): boolean {
  return classes.some(({ flowsPerSecond }) => Number.isNaN(flowsPerSecond));
}

function edited(draft: MixDraft, profile: Profile, newlyTaken: Taken = {}): Partial<MixDraft> {
  const { before = newlyTaken.before, bitsPerSecond = newlyTaken.bitsPerSecond } = takenFrom(draft);
  const earlier = hasRecord(draft.traffic) ? trafficIn(draft) : before;
  const warnings = [
    ...profile.warnings.filter(({ code }) => code !== IMPLAUSIBLE),
    ...(profile.mixBy === 'rate' ? [] : doubtfulTotal(totalShare(profile), profile.classes.length)).map((message) => ({
      code: IMPLAUSIBLE,
      message,
    })),
  ];
  const checked = withDoubts({ ...profile, warnings });
  const traffic = earlier && hasRecord(earlier.traffic) ? withRecordOf(earlier.traffic, checked) : checked;
  const takenFromMix = {
    classes: JSON.stringify(traffic.classes),
    before: hasLostRecord(traffic) || (hasEmptyRates(traffic) && !hasRecord(traffic)) ? earlier : undefined,
    bitsPerSecond: traffic.mixBy === 'rate' ? undefined : bitsPerSecond,
  };
  return { traffic, trafficState: 'edited', takenFromMix };
}

/** A name that we gave to other figures goes, and the user's own stays. */
export function editClasses(draft: MixDraft, classes: TrafficClass[]): Partial<MixDraft> {
  const { traffic, trafficFrom } = draft;
  const { name, source } = traffic;
  const copied = name.replace(/( \(copy[ \d]*\))+$/, '');
  const isNamedByUs = isEstimateName(copied) || PRESETS.some(({ document }) => document.name === copied);
  return {
    ...edited(draft, {
      ...traffic,
      classes,
      name: isNamedByUs ? 'Typed mix' : name,
      source: typedOverSource(source, PRESETS),
    }),
    trafficFrom: PRESETS.some(({ id }) => id === trafficFrom?.id) ? null : trafficFrom,
    site: undefined,
  };
}

/**
 * Shares that become rates add up to what the mix came to before, or else to the peak rate.
 * With neither, the rates are left empty for the user to type.
 */
export function restate(draft: MixDraft, mixBy: MixBy): Partial<MixDraft> {
  const { traffic, scenario } = draft;
  const own = mixOf(traffic).bitsPerSecond ?? undefined;
  if (mixBy !== 'rate') return edited(draft, restateMix(traffic, mixBy, 0), { bitsPerSecond: own });
  const total = takenFrom(draft).bitsPerSecond ?? scenario.demandBitsPerSecond ?? NaN;
  return total > 0
    ? edited(draft, restateMix(traffic, mixBy, total))
    : edited(draft, restateMix(traffic, mixBy, NaN), { before: trafficIn(draft) });
}
