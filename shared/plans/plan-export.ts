/** A plan's report: its prediction with the parts that it includes, or one part alone. */
import { InputError } from '../errors';
import { predict } from '../model/predict';
import type { Chapter } from '../report/chapter';
import { chapterExport, predictionExport, type Export } from '../report/export';
import { chainChapter } from '../sizing/chain/chapter';
import { clusterChapter } from '../sizing/cluster/chapter';
import type { Candidate } from '../sizing/compare/candidates';
import { compareChapter } from '../sizing/compare/chapter';
import { sensorChapter } from '../sizing/sensor/chapter';
import { tuningChapter } from '../sizing/tuning/chapter';
import { whatIfChapter } from '../sizing/what-if/chapter';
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

function includedChapter(plan: Plan, name: PartName, catalogue: readonly Candidate[]): Chapter {
  try {
    return CHAPTERS[name](plan, catalogue);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`The report includes "${PART_TITLES[name]}", which has no answer. ${error.message}`);
  }
}

export function partExport(plan: Plan, name: PartName, catalogue: readonly Candidate[]): Export {
  return chapterExport(CHAPTERS[name](plan, catalogue), plan);
}

export function planExport(plan: Plan, catalogue: readonly Candidate[]): Export {
  const { name, device: sheet, traffic: profile, scenario, include } = plan;
  const prediction = predict(sheet, profile, scenario);
  const chapters = PART_NAMES.filter((part) => include.includes(part)).map((part): [PartName, Chapter] => [
    part,
    includedChapter(plan, part, catalogue),
  ]);
  const parts = Object.fromEntries(chapters.map(([part, { result }]) => [part, result]));
  const json = { ...prediction, kind: 'report', name, parts };
  return { ...predictionExport({ sheet, profile, prediction }, chapters), name, json };
}
