/** Puts it together: Σ work × unit cost, then the ceilings, then the demand. */
import { maxBy, sumBy } from '../collections';
import { headlineClaim } from '../devices/claims';
import { deviceName, type Sheet } from '../devices/sheet';
import { InputError } from '../errors';
import { FORMAT_VERSION } from '../limits';
import { parseDocument, weakestOrigin } from '../schema';
import type { Transport } from '../traffic/classes';
import { mixOf, packetsOf, type Mix } from '../traffic/mix';
import type { Profile } from '../traffic/profile';
import type { Work } from '../traffic/work';
import { bitRateCeilings, ceilingsOf, type Ceiling } from './ceilings';
import { coverageWarnings } from './coverage';
import { cpuLimit, slowestOf } from './cpu';
import { priced, type PricedSheet } from './datasheet/derive';
import { derivationAssumptions, derivationWarnings, vendorQuestions } from './datasheet/notices';
import { secondsPerFlowOf, type EngineCost } from './engine';
import { growthOf } from './growth';
import {
  deviceAssumptions,
  inputWarnings,
  lowerBoundWarning,
  trafficAssumptions,
  UPPER_BOUND_WARNING,
} from './notices';
import { peakWarnings } from './peak-notices';
import { sizingOf, type Sizing } from './peaks';
import type { Prediction } from './prediction';
import { prenips } from './prenips';
import { hasOurTerms, sheetInUse } from './published';
import { rangeOf } from './range';
import { scenarioSchema, type Scenario, type ScenarioInput } from './scenario';
import { missingFigureWarnings, servicesOf, type ServiceUse } from './services';
import { longestFlow, singleFlowOf } from './single-flow';
import { syfi } from './syfi';
import { tuningAssumptions, tuningWarnings, unpricedDepthWarnings } from './tuning/notices';
import { tuningOf, uninspectedOf } from './tuning/tuning';
import { verdictOf } from './verdict';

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

type Rates = Pick<
  Prediction['capacity'],
  'packetsPerSecond' | 'flowsPerSecond' | 'bitsPerSecond' | 'goodputBitsPerSecond'
>;

/** @param flowsPerSecond All flows, those joined mid-stream among them. */
function ratesOf(perFlow: Work, flowsPerSecond: number): Rates {
  return {
    packetsPerSecond: flowsPerSecond * packetsOf(perFlow),
    flowsPerSecond: flowsPerSecond * perFlow.firstPackets,
    bitsPerSecond: flowsPerSecond * perFlow.frameBytes * 8,
    goodputBitsPerSecond: flowsPerSecond * perFlow.payloadBytes * 8,
  };
}

function throughputAt(mix: Mix, flowsPerSecond: number): Pick<Prediction, 'capacity' | 'classes'> {
  const classes = mix.classes.map(({ definition: { name, transport }, flowShare, perFlow }) => ({
    name,
    transport,
    flowShare,
    ...ratesOf(perFlow, flowsPerSecond * flowShare),
  }));
  const flowsOf = (transport: Transport): number =>
    sumBy(classes, (entry) => (entry.transport === transport ? entry.flowsPerSecond : 0));
  const capacity = {
    ...ratesOf(mix.perFlow, flowsPerSecond),
    tcpFlowsPerSecond: flowsOf('tcp'),
    udpFlowsPerSecond: flowsOf('udp'),
    otherFlowsPerSecond: flowsOf('other'),
  };
  return { capacity, classes };
}

/** Typed flow rates state a demand. A recording's mean rate does not unless asked to, since it hides every peak. */
function demandOf(profile: Profile, sizing: Sizing, { demandBitsPerSecond: stated }: Scenario): Prediction['demand'] {
  const bitsPerSecond = sizing.demandBitsPerSecond ?? stated ?? (profile.observed ? null : sizing.mix.bitsPerSecond);
  return bitsPerSecond === null ? null : { bitsPerSecond, from: stated === null ? 'traffic' : 'scenario' };
}

function describeInputs(sheet: Sheet, profile: Profile, { perFlow }: Mix): Pick<Prediction, 'device' | 'traffic'> {
  const { vendor, model, configuration, firmware, evidence, source } = sheet;
  return {
    device: { vendor, model, configuration, firmware, evidence, source },
    traffic: {
      name: profile.name,
      source: profile.source,
      packetsPerFlow: packetsOf(perFlow),
      frameBytesPerFlow: perFlow.frameBytes,
      payloadBytesPerFlow: perFlow.payloadBytes,
    },
  };
}

/** With decryption on, a buyer holds the decrypted traffic against the figure for that. */
function datasheetOf(sheet: Sheet, services: readonly ServiceUse[]): Prediction['datasheet'] {
  const tls = sheet.features.includes('tls') ? services.find(({ kind }) => kind === 'tls') : undefined;
  const decrypted = sheet.datasheet?.tlsBitsPerSecond;
  if (tls && decrypted) return { label: tls.label, bitsPerSecond: decrypted, share: tls.share };
  const claim = headlineClaim(sheet);
  return claim && { ...claim, share: 1 };
}

function predictWith(given: Sheet, profile: Profile, scenario: Scenario): Prediction {
  const sheet = priced(given);
  const { derivation } = sheet;
  const flood = scenario.synFloodPerSecond ?? 0;
  const wholeMix = mixOf(profile);
  const wholeEngines = enginesOf(sheet, wholeMix, scenario);
  const sizing = sizingOf(profile, { sheet, mix: wholeMix, engines: wholeEngines, scenario });
  const { mix, peaks } = sizing;
  const bitsAt = (flowsPerSecond: number): number => ratesOf(mix.perFlow, flowsPerSecond).bitsPerSecond;

  const allEngines = mix === wholeMix ? wholeEngines : enginesOf(sheet, mix, scenario);
  const engines = derivation ? [slowestOf(allEngines, flood)] : allEngines;
  const charges = engines.flatMap((engine) => engine.charges);
  const secondsPerFlow = sumBy(engines, secondsPerFlowOf);
  const cpu = cpuLimit(sheet, engines, flood);
  const ceilings = ceilingsOf(sheet, mix, scenario, sizing.heldSeconds);
  const cpuOrigin = weakestOrigin('derived', ...new Set(charges.map(({ origin }) => origin)));
  const limits: Ceiling[] = [
    {
      kind: 'cpu',
      flowsPerSecond: cpu.flowsPerSecond.estimate,
      origin: cpuOrigin,
      isUpperBound: false,
      assumptions: [],
    },
    ...ceilings,
  ];
  const binding = maxBy(limits, ({ flowsPerSecond }) => -flowsPerSecond);
  const range = rangeOf(sheet, mix, { cpu, ceilings, flood });
  const lastResortShare = sumBy(engines, ({ lastResortSeconds }) => lastResortSeconds) / secondsPerFlow;
  const services = servicesOf(sheet, mix, scenario);
  const missingFigures = [...missingFigureWarnings(sheet, services), ...unpricedDepthWarnings(sheet, mix, scenario)];
  const longFlow = longestFlow(mix);

  const outlook = {
    scenario,
    ...throughputAt(mix, binding.flowsPerSecond),
    limitedBy: binding.kind,
    limits: limits.map(({ kind, flowsPerSecond, origin }) => ({ kind, bitsPerSecond: bitsAt(flowsPerSecond), origin })),
    isLowerBound: binding.kind === 'cpu' && lastResortShare > LOWER_BOUND_SHARE && missingFigures.length === 0,
    isUpperBound: binding.isUpperBound || missingFigures.length > 0,
    range: { lowBitsPerSecond: bitsAt(range.low), highBitsPerSecond: bitsAt(range.high), basis: range.basis },
    singleFlow: singleFlowOf(sheet, longFlow, bitRateCeilings(sheet, longFlow, scenario), scenario),
  };
  const demand = demandOf(profile, sizing, scenario);
  const { bitsPerSecond } = outlook.capacity;
  const engineWarnings = engines.flatMap(({ warnings }) => warnings);

  return {
    formatVersion: FORMAT_VERSION,
    kind: 'prediction',
    ...describeInputs(sheet, profile, mix),
    ...outlook,
    uninspected:
      scenario.depthBytes !== null || scenario.bypass.length > 0 ? uninspectedOf(sheet, mix, scenario) : null,
    datasheet: datasheetOf(given, services),
    demand,
    utilisation: demand && bitsPerSecond > 0 ? demand.bitsPerSecond / bitsPerSecond : null,
    verdict: demand && verdictOf(demand.bitsPerSecond, outlook, missingFigures.length > 0),
    growth: demand && growthOf(demand.bitsPerSecond, outlook, scenario),
    otherTerms: null,
    peaks,
    secondsPerFlow,
    floodUtilisation: flood * sumBy(engines, ({ synSeconds }) => synSeconds),
    lineItems: charges.map((item) => ({ ...item, share: item.secondsPerFlow / secondsPerFlow })),
    assumptions: [
      range.assumption,
      ...derivationAssumptions(sheet),
      ...[...limits, ...allEngines].flatMap(({ assumptions }) => assumptions),
      // The gaps of a borrowed shape are not this sheet's to mend.
      ...(derivation ? engineWarnings : []),
      ...deviceAssumptions(sheet, scenario),
      ...tuningAssumptions(sheet, scenario),
      ...trafficAssumptions(profile, mix),
    ],
    warnings: [
      ...(outlook.isLowerBound ? [lowerBoundWarning(lastResortShare)] : []),
      ...(binding.isUpperBound ? [UPPER_BOUND_WARNING] : []),
      ...missingFigures,
      ...derivationWarnings(sheet, binding.kind === 'cpu' && engines[0]?.engine === 'firewall'),
      ...(derivation ? [] : engineWarnings),
      ...peakWarnings(profile, peaks, scenario),
      ...inputWarnings(sheet, wholeMix, scenario),
      ...tuningWarnings(sheet, wholeMix, scenario),
      ...coverageWarnings(sheet, mix, scenario),
      ...sheet.warnings,
      ...profile.warnings,
    ],
    vendorQuestions: derivation ? vendorQuestions(derivation, outlook) : [],
  };
}

/** The mix that a prediction is made on: the profile's own, or that of the recorded moment to size for. */
export function sizingFor(given: Sheet, profile: Profile, scenario: Scenario): Sizing {
  const sheet = priced(sheetInUse(given, scenario));
  const mix = mixOf(profile);
  return sizingOf(profile, { sheet, mix, engines: enginesOf(sheet, mix, scenario), scenario });
}

/** For a sheet that may have nothing to price this traffic with. */
function unlessUnpriced(prediction: () => Prediction): Prediction | null {
  try {
    return prediction();
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}

export function predict(sheet: Sheet, profile: Profile, scenarioInput: ScenarioInput = {}): Prediction {
  const scenario = parseDocument(scenarioSchema, scenarioInput);
  const prediction = predictWith(sheetInUse(sheet, scenario), profile, scenario);
  if (!hasOurTerms(sheet)) return prediction;
  const terms = scenario.terms === 'extended' ? 'published' : 'extended';
  const other = unlessUnpriced(() => predictWith(sheetInUse(sheet, { terms }), profile, scenario));
  return { ...prediction, otherTerms: other && { terms, bitsPerSecond: other.capacity.bitsPerSecond } };
}

export function predictOrNull(sheet: Sheet, profile: Profile, scenario?: ScenarioInput): Prediction | null {
  return unlessUnpriced(() => predict(sheet, profile, scenario));
}
