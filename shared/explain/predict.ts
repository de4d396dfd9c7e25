/** A prediction: a device's assessment, with everything that explains it. */
import { sumBy } from '../base/collections';
import { unlessRefused } from '../base/errors';
import { FORMAT_VERSION } from '../base/limits';
import { parseDocument } from '../base/schema';
import { headlineClaim } from '../devices/claims';
import type { Sheet } from '../devices/sheet';
import { assess, type Assessment } from '../model/assess';
import { bitRateCeilings } from '../model/ceilings';
import { coverageWarnings } from '../model/coverage';
import { derivationAssumptions, derivationWarnings, vendorQuestions } from '../model/datasheet/notices';
import { lineItemsOf, secondsPerFlowOf } from '../model/engine';
import {
  deviceAssumptions,
  floodCostWarnings,
  growthWarnings,
  inputWarnings,
  lowerBoundWarning,
  trafficAssumptions,
  UNDATED_FLOWS_WARNING,
} from '../model/notices';
import { peakWarnings } from '../model/peak-notices';
import type { Prediction } from '../model/prediction';
import { hasOurTerms } from '../model/published';
import { rangeAssumption } from '../model/range';
import { scenarioSchema, type Scenario, type ScenarioInput } from '../model/scenario';
import { servicesOf, type ServiceUse } from '../model/services';
import { longestFlow, singleFlowOf } from '../model/single-flow';
import { classesAt } from '../model/throughput';
import { tuningAssumptions, tuningWarnings } from '../model/tuning/notices';
import { uninspectedOf } from '../model/tuning/tuning';
import { mixOf, packetsOf, type Mix } from '../traffic/mix';
import type { Profile } from '../traffic/profile';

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

function noticesOf(assessment: Assessment, profile: Profile): Pick<Prediction, 'assumptions' | 'warnings'> {
  const { sheet, sizing, allEngines, engines, ceilings, binding, outlook } = assessment;
  const { scenario } = outlook;
  const wholeMix = mixOf(profile);
  const engineWarnings = engines.flatMap((engine) => engine.warnings());
  return {
    assumptions: [
      rangeAssumption(sheet, engines),
      ...derivationAssumptions(sheet),
      ...ceilings.flatMap(({ assumptions }) => assumptions),
      ...allEngines.flatMap((engine) => engine.assumptions()),
      // The gaps of a borrowed shape are not this sheet's to mend.
      ...(sheet.derivation ? engineWarnings : []),
      ...deviceAssumptions(sheet, scenario),
      ...tuningAssumptions(sheet, scenario),
      ...trafficAssumptions(profile, sizing.mix),
    ],
    warnings: [
      ...(outlook.isLowerBound ? [lowerBoundWarning(assessment.lastResortShare)] : []),
      // Early, so that it reaches page one: it may contradict the verdict.
      ...peakWarnings(profile, sizing.peaks, scenario),
      ...(binding.lowFlowsPerSecond !== undefined ? [UNDATED_FLOWS_WARNING] : []),
      ...assessment.missingFigures,
      ...derivationWarnings(sheet, binding.kind === 'cpu' && engines[0]?.engine === 'firewall'),
      ...(sheet.derivation ? [] : engineWarnings),
      ...inputWarnings(sheet, wholeMix, scenario),
      ...growthWarnings(scenario, assessment.judgement.demand),
      ...floodCostWarnings(sheet, Boolean(scenario.synFloodPerSecond)),
      ...tuningWarnings(sheet, wholeMix, scenario),
      ...coverageWarnings(sheet, sizing.mix, scenario),
      ...sheet.warnings,
      ...profile.warnings,
    ],
  };
}

export function predict(sheet: Sheet, profile: Profile, scenario: ScenarioInput = {}): Prediction {
  return predictChecked(sheet, profile, parseDocument(scenarioSchema, scenario));
}

/** For a scenario that has been through its schema. */
export function predictChecked(given: Sheet, profile: Profile, scenario: Scenario): Prediction {
  const assessment = assess(given, profile, scenario);
  const { sheet, sizing, engines, binding, outlook, judgement } = assessment;
  const { mix } = sizing;
  const secondsPerFlow = sumBy(engines, secondsPerFlowOf);
  const longFlow = longestFlow(mix);
  const singleFlow = singleFlowOf(sheet, longFlow, bitRateCeilings(sheet, longFlow, scenario), scenario);
  const isThinned = scenario.depthBytes !== null || scenario.bypass.length > 0;
  const terms = scenario.terms === 'extended' ? 'published' : 'extended';
  // Without our terms, a sheet may price nothing.
  const other = hasOurTerms(given) ? unlessRefused(() => assess(given, profile, { ...scenario, terms })) : null;

  return {
    formatVersion: FORMAT_VERSION,
    kind: 'prediction',
    ...describeInputs(sheet, profile, mix),
    ...outlook,
    classes: classesAt(mix, binding.flowsPerSecond),
    singleFlow,
    uninspected: isThinned ? uninspectedOf(sheet, mix, scenario) : null,
    datasheet: datasheetOf(given, servicesOf(sheet, mix, scenario)),
    ...judgement,
    otherTerms: other && { terms, bitsPerSecond: other.outlook.capacity.bitsPerSecond },
    peaks: sizing.peaks,
    secondsPerFlow,
    floodUtilisation: (scenario.synFloodPerSecond ?? 0) * sumBy(engines, ({ synSeconds }) => synSeconds),
    lineItems: lineItemsOf(engines, secondsPerFlow),
    ...noticesOf(assessment, profile),
    vendorQuestions: sheet.derivation ? vendorQuestions(sheet.derivation, { ...outlook, singleFlow }) : [],
  };
}

/** For a sheet that may have nothing to price this traffic with. */
export function predictOrNull(sheet: Sheet, profile: Profile, scenario?: ScenarioInput): Prediction | null {
  return unlessRefused(() => predict(sheet, profile, scenario));
}
