/** The questions that are answered in JSON, CSV or PDF, from their inputs to the bytes that are sent. */
import { predict } from '../../shared/model/predict';
import type { PartName } from '../../shared/plans/parts';
import type { Plan } from '../../shared/plans/plan';
import { partExport, planExport } from '../../shared/plans/plan-export';
import type { Chapter, Subject } from '../../shared/report/chapter';
import { chapterExport, predictionExport, type Export } from '../../shared/report/export';
import type { Paper } from '../../shared/report/paper';
import type { ExportFormat } from '../../shared/report/report';
import { chainChapter } from '../../shared/sizing/chain/chapter';
import { clusterChapter } from '../../shared/sizing/cluster/chapter';
import type { Candidate } from '../../shared/sizing/compare/candidates';
import { compareChapter } from '../../shared/sizing/compare/chapter';
import type { CompareSettings } from '../../shared/sizing/compare/settings';
import { sensorChapter } from '../../shared/sizing/sensor/chapter';
import { tuningChapter } from '../../shared/sizing/tuning/chapter';
import { whatIfChapter } from '../../shared/sizing/what-if/chapter';
import { finiteJson } from '../finite-json';
import { renderFile } from '../render';
import type { Snapshot } from '../store/current-sheets';

function alone<Inputs extends [Omit<Subject, 'device'>, ...unknown[]]>(
  chapterOf: (...inputs: Inputs) => Chapter,
): (...inputs: Inputs) => Export {
  return (...inputs) => chapterExport(chapterOf(...inputs), inputs[0]);
}

/** The whole catalogue comes as its JSON, since copying thousands of objects would hold up the server's own thread. */
type Candidates = readonly Candidate[] | Snapshot;

function unpacked(candidates: Candidates): readonly Candidate[] {
  return 'json' in candidates ? JSON.parse(new TextDecoder().decode(candidates.json)).items : candidates;
}

const QUESTIONS = {
  prediction: ({ device: sheet, deviceFrom: sheetFrom, traffic: profile, scenario }: Subject) =>
    predictionExport({ sheet, sheetFrom, profile, prediction: predict(sheet, profile, scenario) }),
  plan: (plan: Plan, catalogue: Candidates) => planExport(plan, unpacked(catalogue)),
  part: (plan: Plan, part: PartName, catalogue: Candidates) => partExport(plan, part, unpacked(catalogue)),
  chain: alone(chainChapter),
  cluster: alone(clusterChapter),
  compare: alone((question: Omit<Subject, 'device'>, settings: CompareSettings, candidates: Candidates) =>
    compareChapter(question, settings, unpacked(candidates)),
  ),
  sensor: alone(sensorChapter),
  tuning: alone(tuningChapter),
  whatIf: alone(whatIfChapter),
};

type Questions = typeof QUESTIONS;

/** A question's name, and then its inputs. */
export type Question = { [Name in keyof Questions]: [Name, ...Parameters<Questions[Name]>] }[keyof Questions];

export async function answer(
  { format, paper }: { format: ExportFormat; paper: Paper },
  [name, ...inputs]: Question,
): Promise<{ name: string; content: string | Uint8Array }> {
  const exported: Export = Reflect.apply(QUESTIONS[name], undefined, inputs);
  const content = format === 'json' ? finiteJson(exported.json) : await renderFile(exported, format, paper);
  return { name: exported.name, content };
}
