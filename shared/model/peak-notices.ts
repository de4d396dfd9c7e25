import { formatPercent } from '../base/format';
import { when } from '../base/notice';
import type { Notice } from '../base/schema';
import type { Profile } from '../traffic/profile';
import type { Prediction } from './prediction';
import type { Scenario } from './scenario';

export function peakWarnings({ timeSeries }: Profile, peaks: Prediction['peaks'], { sizeFor }: Scenario): Notice[] {
  const busiest = peaks?.busiest.utilisation ?? 0;
  const scaled = (peaks?.scale ?? 1) === 1 ? "The recording's" : "Scaled to the demand, the recording's";
  return [
    ...when(
      busiest > 1 && sizeFor !== 'busiest',
      'peak-overload',
      `${scaled} busiest moment needs ${formatPercent(busiest)} of this device's capacity, so expect loss then. ` +
        'Size for that moment to have the verdict allow for it.',
    ),
    ...when(
      timeSeries?.origin === 'derived' && sizeFor !== null && sizeFor !== 'mean',
      'smoothed-peaks',
      "A summary does not say when a flow's packets came, so each flow is spread evenly over its life. Real peaks are higher.",
    ),
  ];
}
