/** Σ work × unit cost, then the ceilings, then the demand. It gives the numbers, and `predict.ts` explains them. */
import { maxBy, sumBy } from '../base/collections';
import { InputError, unlessRefused } from '../base/errors';
import type { Notice } from '../base/schema';
import { deviceName, type Sheet } from '../devices/sheet';
import { mixOf, type Mix } from '../traffic/mix';
import type { Profile } from '../traffic/profile';
import { ceilingsOf, type Ceiling } from './ceilings';
import { clearTextWarnings } from './class-fallback';
import { cpuLimit, slowestOf } from './cpu';
import { priced, type PricedSheet } from './datasheet/derive';
import { secondsPerFlowOf, type EngineCost } from './engine';
import { growthOf } from './growth';
import { sizingOf, type Sizing } from './peaks';
import type { Prediction } from './prediction';
import { prenips } from './prenips';
import { sheetInUse } from './published';
import { rangeOf } from './range';
import type { Scenario } from './scenario';
import { missingFigureWarnings, servicesOf } from './services';
import { syfi } from './syfi';
import { capacityAt } from './throughput';
import { unpricedDepthWarnings } from './tuning/notices';
import { tuningOf } from './tuning/tuning';
import { verdictOf, type Outlook } from './verdict';

/** Past this share of the cost from the class fallback's last resort, the figure is only a lower bound. */
const LOWER_BOUND_SHARE = 0.2;
/** Less time than this for a flow means that nothing priced it. */
const NO_COST_SECONDS = 1e-30;

function enginesOf(sheet: PricedSheet, mix: Mix, scenario: Scenario): EngineCost[] {
  const engines = [
    ...(sheet.firewall ? [syfi(mix, sheet.firewall, scenario.firewallRules)] : []),
    ...(sheet.ips ? [prenips(mix, sheet.ips, tuningOf(sheet, scenario))] : []),
  ];
  if (engines.length === 0) {
    throw new InputError(
      `${deviceName(sheet)} has no costs to predict from. Give its session and packet rates (tcp_sessions_per_s, ` +
        'tcp_packets_per_s), its IPS costs (class, control_us, data_us, rfac), or a firewall or inspection figure from its datasheet.',
    );
  }
  if (sumBy(engines, secondsPerFlowOf) < NO_COST_SECONDS) {
    throw new InputError(`${deviceName(sheet)} prices this traffic at nothing. Give it a cost above 0.`);
  }
  return engines;
}

/** Typed flow rates state a demand. A recording's mean rate does not unless asked to, since it hides every peak. */
function demandOf(profile: Profile, sizing: Sizing, { demandBitsPerSecond: stated }: Scenario): Prediction['demand'] {
  const bitsPerSecond = sizing.demandBitsPerSecond ?? stated ?? (profile.observed ? null : sizing.mix.bitsPerSecond);
  return bitsPerSecond === null ? null : { bitsPerSecond, from: stated === null ? 'traffic' : 'scenario' };
}

export interface Assessment {
  sheet: PricedSheet;
  sizing: Sizing;
  allEngines: EngineCost[];
  /** Those whose costs count. */
  engines: EngineCost[];
  ceilings: Ceiling[];
  binding: Ceiling;
  lastResortShare: number;
  missingFigures: Notice[];
  outlook: Outlook;
  judgement: Pick<Prediction, 'demand' | 'utilisation' | 'verdict' | 'growth'>;
}

export function assess(given: Sheet, profile: Profile, scenario: Scenario): Assessment {
  const sheet = priced(sheetInUse(given, scenario));
  const flood = scenario.synFloodPerSecond ?? 0;
  const wholeMix = mixOf(profile);
  const wholeEngines = enginesOf(sheet, wholeMix, scenario);
  const sizing = sizingOf(profile, { sheet, mix: wholeMix, engines: wholeEngines, scenario });
  const { mix } = sizing;
  const bitsAt = (flowsPerSecond: number): number => flowsPerSecond * mix.perFlow.frameBytes * 8;

  const allEngines = mix === wholeMix ? wholeEngines : enginesOf(sheet, mix, scenario);
  const engines = sheet.derivation ? [slowestOf(allEngines, flood)] : allEngines;
  const cpu = cpuLimit(sheet, engines, flood);
  const ceilings = ceilingsOf(sheet, mix, scenario, sizing.heldSeconds);
  const isAssumed = engines.some(({ charges }) => charges.some(({ origin }) => origin === 'assumed'));
  const limits: Ceiling[] = [
    {
      kind: 'cpu',
      flowsPerSecond: cpu.estimate,
      origin: isAssumed ? 'assumed' : 'derived',
      assumptions: [],
    },
    ...ceilings,
  ];
  const binding = maxBy(limits, ({ flowsPerSecond }) => -flowsPerSecond);
  const range = rangeOf(sheet, mix, { cpu, allEngines, ceilings, flood });
  const lastResortShare =
    sumBy(engines, ({ lastResortSeconds }) => lastResortSeconds) / sumBy(engines, secondsPerFlowOf);
  const missingFigures = [
    ...missingFigureWarnings(sheet, servicesOf(sheet, mix, scenario)),
    ...unpricedDepthWarnings(sheet, mix, scenario),
    ...clearTextWarnings(sheet, mix, engines),
  ];

  const outlook = {
    scenario,
    capacity: capacityAt(mix, binding.flowsPerSecond),
    limitedBy: binding.kind,
    limits: limits.map(({ kind, flowsPerSecond, origin }) => ({ kind, bitsPerSecond: bitsAt(flowsPerSecond), origin })),
    isLowerBound: binding.kind === 'cpu' && lastResortShare > LOWER_BOUND_SHARE && missingFigures.length === 0,
    isUpperBound: missingFigures.length > 0,
    range: {
      lowBitsPerSecond: bitsAt(Math.min(range.low, binding.lowFlowsPerSecond ?? Infinity)),
      highBitsPerSecond: bitsAt(range.high),
      basis: range.basis,
    },
  };
  const demand = demandOf(profile, sizing, scenario);
  const { bitsPerSecond } = outlook.capacity;
  const judgement = {
    demand,
    utilisation: demand && bitsPerSecond > 0 ? demand.bitsPerSecond / bitsPerSecond : null,
    verdict: demand && verdictOf(demand.bitsPerSecond, outlook),
    growth: demand && growthOf(demand.bitsPerSecond, outlook, scenario),
  };
  return { sheet, sizing, allEngines, engines, ceilings, binding, lastResortShare, missingFigures, outlook, judgement };
}

/** The load over time takes longer than all the rest, and moves no verdict unless a moment of it is sized for. */
export function withoutUnusedSeries(profile: Profile, { sizeFor }: Scenario): Profile {
  return sizeFor === null ? { ...profile, timeSeries: null } : profile;
}

/** For many devices on one traffic. It gives `null` for a sheet that has nothing to price that traffic with. */
export function assessor(profile: Profile, scenario: Scenario): (sheet: Sheet) => Assessment | null {
  const traffic = withoutUnusedSeries(profile, scenario);
  return (sheet) => unlessRefused(() => assess(sheet, traffic, scenario));
}
