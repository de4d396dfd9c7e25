/** A plan's report: its prediction with the parts that it includes, or one part alone. */
import { InputError } from '../errors';
import { predict } from '../model/predict';
import type { ReportDocument } from '../report/blocks';
import type { Chapter } from '../report/chapter';
import { chapterExport, predictionExport, type Export, type IncludedPart } from '../report/export';
import { chainChapter } from '../sizing/chain/chapter';
import { clusterChapter } from '../sizing/cluster/chapter';
import type { Candidate } from '../sizing/compare/candidates';
import { compareChapter } from '../sizing/compare/chapter';
import { standingFacts } from '../sizing/compare/standing';
import { sensorChapter } from '../sizing/sensor/chapter';
import { tuningChapter } from '../sizing/tuning/chapter';
import { whatIfChapter } from '../sizing/what-if/chapter';
import { findingsOf } from './findings';
import { PART_NAMES, PART_TITLES, type PartName } from './parts';
import type { Plan } from './plan';

const CHAPTERS: Record<PartName, (plan: Plan, catalogue: readonly Candidate[]) => Chapter> = {
  compare: (plan, catalogue) => compareChapter(plan, plan.parts.compare, catalogue),
  whatIf: (plan) => whatIfChapter(plan, plan.parts.whatIf),
  chain: (plan) => chainChapter(plan, plan.parts.chain),
  tuning: (plan) => tuningChapter(plan),
  cluster: (plan) => clusterChapter(plan, plan.parts.cluster),
  sensor: (plan) => sensorChapter(plan, plan.parts.sensor),
};

function partOf(plan: Plan, name: PartName, catalogue: readonly Candidate[]): IncludedPart {
  if (name === 'compare') {
    const chapter = compareChapter(plan, plan.parts.compare, catalogue);
    return { name, chapter, findings: standingFacts(plan, chapter) };
  }
  const chapter = CHAPTERS[name](plan, catalogue);
  return { name, chapter, findings: findingsOf(name, chapter) };
}

function includedPart(plan: Plan, name: PartName, catalogue: readonly Candidate[]): IncludedPart {
  try {
    return partOf(plan, name, catalogue);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`The report includes "${PART_TITLES[name]}", which has no answer. ${error.message}`);
  }
}

export function partExport(plan: Plan, name: PartName, catalogue: readonly Candidate[]): Export {
  return chapterExport(CHAPTERS[name](plan, catalogue), plan);
}

export function planExport(plan: Plan, catalogue: readonly Candidate[]): Export {
  const { name, device: sheet, deviceFrom: sheetFrom, traffic: profile, scenario, include } = plan;
  const prediction = predict(sheet, profile, scenario);
  const included = PART_NAMES.filter((part) => include.includes(part)).map((part) =>
    includedPart(plan, part, catalogue),
  );
  const parts = Object.fromEntries(included.map((part) => [part.name, part.chapter.result]));
  const json = { ...prediction, kind: 'report', name, parts };
  const exported = predictionExport({ sheet, sheetFrom, profile, prediction }, included);
  // The name that the application suggests only repeats the title.
  const named = (document: ReportDocument): ReportDocument =>
    name.startsWith(document.title.slice(0, name.length))
      ? document
      : { ...document, subtitle: `Plan: ${name}. ${document.subtitle}` };
  return { ...exported, name, json, document: () => named(exported.document()), brief: () => named(exported.brief()) };
}
