/** One IPS on one traffic, ready to be predicted at other settings. */
import type { IpsCosts } from '../../devices/costs';
import { deviceName } from '../../devices/sheet';
import { InputError } from '../../errors';
import { withoutUnusedSeries } from '../../model/assess';
import { priced, type PricedSheet } from '../../model/datasheet/derive';
import { predict } from '../../model/predict';
import type { Prediction } from '../../model/prediction';
import { sheetInUse } from '../../model/published';
import type { IpsSettings } from '../../model/tuning/tuning';
import type { Subject } from '../../report/chapter';
import type { Outlook } from './result';

export interface Trial {
  sheet: PricedSheet;
  ips: IpsCosts;
  settings: IpsSettings;
  /** At those settings. */
  prediction: Prediction;
  current: Outlook;
  predictAt: (change: Partial<IpsSettings>) => Prediction;
}

const ALL_INSPECTED = { payloadShare: 0, streamShare: 0, isLowerBound: false };

export function outlookOf(prediction: Prediction): Outlook {
  const { capacity, range, isLowerBound, isUpperBound, limitedBy, utilisation, verdict } = prediction;
  const uninspected = prediction.uninspected ?? ALL_INSPECTED;
  return { capacity, range, isLowerBound, isUpperBound, limitedBy, utilisation, verdict, uninspected };
}

export function trialOf({ device, traffic, scenario }: Subject): Trial {
  const inUse = sheetInUse(device, scenario);
  const sheet = priced(inUse);
  if (!sheet.ips) {
    throw new InputError(
      `${deviceName(device)} has no inspection costs to tune. Choose an IPS, or a configuration with inspection on.`,
    );
  }
  const { instances, depthBytes, ipsRules, bypass } = scenario;
  // A bypass of nothing makes a prediction count what the engine's own depth leaves out, so that changes compare with it.
  const counted =
    bypass.length > 0 ? bypass : traffic.classes.slice(0, 1).map(({ name }) => ({ class: name, share: 0 }));
  const lean = withoutUnusedSeries(traffic, scenario);
  const prediction = predict(device, traffic, { ...scenario, bypass: counted });
  return {
    sheet,
    ips: sheet.ips,
    settings: { instances, depthBytes, ipsRules, bypass },
    prediction,
    current: outlookOf(prediction),
    predictAt: (change) => predict(inUse, lean, { ...scenario, bypass: counted, ...change }),
  };
}
