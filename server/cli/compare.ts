import { CATALOGUE } from '../../shared/devices/catalogue';
import { InputError } from '../../shared/errors';
import { scenarioSchema } from '../../shared/model/scenario';
import { chapterExport } from '../../shared/report/export';
import { parseDocument, problemsOf } from '../../shared/schema';
import type { Candidate } from '../../shared/sizing/compare/candidates';
import { compareChapter } from '../../shared/sizing/compare/chapter';
import { compareSettingsSchema, type CompareSettings } from '../../shared/sizing/compare/settings';
import { runExport } from './export';
import { loadCandidates, loadProfile } from './inputs';
import { scenarioOf, type QuestionOptions } from './scenario-options';

export interface CompareOptions extends QuestionOptions {
  device?: string[];
  features?: string[];
  mixes?: string[];
}

function settingsOf({ features, mixes }: CompareOptions): CompareSettings {
  const { data, error } = compareSettingsSchema.safeParse({ features: features && [...new Set(features)], mixes });
  if (data) return data;
  throw new InputError(
    problemsOf(error.issues).map(({ path = '', message }) => ({ path: `--${path.split('.')[0]}`, message })),
  );
}

async function candidatesOf(references: readonly string[]): Promise<Candidate[]> {
  const loaded = await Promise.all([...new Set(references)].map(loadCandidates));
  return loaded.flatMap((candidates, request) => candidates.map((candidate) => ({ ...candidate, request })));
}

export function runCompare(options: CompareOptions): Promise<void> {
  return runExport(options, [...(options.device ?? []), options.traffic], async () => {
    const settings = settingsOf(options);
    const candidates = options.device ? await candidatesOf(options.device) : CATALOGUE;
    const scenario = parseDocument(scenarioSchema, scenarioOf(options));
    const question = { traffic: await loadProfile(options.traffic, options), scenario };
    return chapterExport(compareChapter(question, settings, candidates), question);
  });
}
