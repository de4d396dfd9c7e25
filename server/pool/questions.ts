/** The questions that are answered in JSON, CSV or PDF, from their inputs to the bytes that are sent. */
import type { Answer, Subject } from '../../shared/explain/answer';
import type { Paper } from '../../shared/explain/blocks';
import { answerExport, predictionExport, type Export } from '../../shared/explain/export';
import { predict } from '../../shared/explain/predict';
import type { ExportFormat } from '../../shared/explain/report';
import type { Plan } from '../../shared/plans/plan';
import { planExport, questionExport } from '../../shared/plans/report';
import { chainAnswer } from '../../shared/questions/chain/answer';
import type { QuestionName } from '../../shared/questions/choices';
import { clusterAnswer } from '../../shared/questions/cluster/answer';
import { compareAnswer } from '../../shared/questions/compare/answer';
import type { Candidate } from '../../shared/questions/compare/candidates';
import type { CompareSettings } from '../../shared/questions/compare/schema';
import { sensorAnswer } from '../../shared/questions/sensor/answer';
import { tuningAnswer } from '../../shared/questions/tuning/answer';
import { whatIfAnswer } from '../../shared/questions/what-if/answer';
import { finiteJson } from '../finite-json';
import { renderFile } from '../render';
import type { Snapshot } from '../store/current-sheets';

function alone<Inputs extends [Omit<Subject, 'device'>, ...unknown[]]>(
  answerOf: (...inputs: Inputs) => Answer,
): (...inputs: Inputs) => Export {
  return (...inputs) => answerExport(answerOf(...inputs), inputs[0]);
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
  part: (plan: Plan, part: QuestionName, catalogue: Candidates) => questionExport(plan, part, unpacked(catalogue)),
  chain: alone(chainAnswer),
  cluster: alone(clusterAnswer),
  compare: alone((question: Omit<Subject, 'device'>, settings: CompareSettings, candidates: Candidates) =>
    compareAnswer(question, settings, unpacked(candidates)),
  ),
  sensor: alone(sensorAnswer),
  tuning: alone(tuningAnswer),
  whatIf: alone(whatIfAnswer),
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
