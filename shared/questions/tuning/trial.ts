/** One IPS on one traffic, ready to be predicted at other settings. */
import { InputError } from '../../base/errors';
import type { IpsCosts } from '../../devices/costs';
import { deviceName } from '../../devices/sheet';
import type { Subject } from '../../explain/answer';
import { predict } from '../../explain/predict';
import { withoutUnusedSeries } from '../../model/assess';
import { priced, type PricedSheet } from '../../model/datasheet/derive';
import type { Prediction } from '../../model/prediction';
import { sheetInUse } from '../../model/published';
import { measuredDepthBytes } from '../../model/tuning/depth';
import { usefulInstances } from '../../model/tuning/factors';
import type { IpsSettings } from '../../model/tuning/tuning';
import type { Outlook } from './schema';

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

/** The values of each setting that capacity is shown against. */

/** Those of Beyene 2014, section 4.4.1. */
const PACKET_DEPTHS_BYTES = [256, 512, 1024, 1448, 2048, 4096, 8192, 16_384];
const FLOW_DEPTHS_BYTES = [1e3, 3e3, 1e4, 3e4, 1e5, 3e5, 1e6, 3e6, 1e7];
const RULE_SHARES = [0, 0.25, 0.5, 0.75, 1, 1.5, 2];
const INSTANCES = [1, 2, 3, 4, 6, 8];
const MOST_POINTS = 12;

function ascending(values: readonly (number | null)[]): number[] {
  return [...new Set(values.filter((value) => value !== null).map(Math.round))].toSorted((a, b) => a - b);
}

/** Evenly spread, with both ends. */
function atMost(count: number, values: readonly number[]): number[] {
  const places = Array.from({ length: count }, (_, at) => Math.round((at * (values.length - 1)) / (count - 1)));
  return values.filter((_, at) => places.includes(at));
}

export function depthsToShow({ ips, settings }: Trial): number[] {
  const measured = ascending(ips.depthPoints.map(({ depthBytes }) => Math.min(Math.max(1, depthBytes), 1e12)));
  const deepest = measuredDepthBytes(ips) ?? Infinity;
  const usual = ips.depthApplies === 'per-packet' ? PACKET_DEPTHS_BYTES : FLOW_DEPTHS_BYTES;
  const depths = measured.length > 0 ? atMost(MOST_POINTS, measured) : usual.filter((bytes) => bytes <= deepest);
  // A depth far beyond the rest would squeeze them into a corner of the chart.
  const current = settings.depthBytes ?? Infinity;
  return ascending([...depths, current <= 2 * Math.max(...depths) ? current : null]);
}

/** The rule count that the sheet's costs are for, or failing that its highest measured one. */
export function usualRules({ ips }: Pick<Trial, 'ips'>): number {
  return ips.rules ?? Math.max(0, ...ips.rulePoints.map(({ rules }) => rules));
}

export function rulesToShow(trial: Trial): number[] {
  const usual = usualRules(trial);
  if (usual === 0) return [];
  return ascending([...RULE_SHARES.map((share) => Math.min(1e9, share * usual)), trial.settings.ipsRules]);
}

export function instancesToShow({ sheet, settings }: Trial): number[] {
  const useful = usefulInstances(sheet);
  return useful > 1 ? ascending([...INSTANCES, settings.instances].map((count) => Math.min(count ?? 1, useful))) : [];
}
