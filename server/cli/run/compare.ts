/** `headroom compare`. */
import { parseDocument } from '../../../shared/base/schema';
import { CATALOGUE } from '../../../shared/catalogue/devices';
import { answerExport } from '../../../shared/explain/export';
import { compareAnswer } from '../../../shared/questions/compare/answer';
import type { Candidate } from '../../../shared/questions/compare/candidates';
import { compareSettingsSchema, type CompareSettings } from '../../../shared/questions/compare/schema';
import type { QuestionOptions } from '../options/scenario';
import { namingFlags } from '../options/values';
import { runExport } from './export';
import { loadCandidates, loadProfile, scenarioOf } from './inputs';

export interface CompareOptions extends QuestionOptions {
  device?: string[];
  mixes?: string[];
  includeRetired?: boolean;
}

function settingsOf({ mixes, includeRetired }: CompareOptions): CompareSettings {
  return namingFlags({ mixes: '--mixes' }, () => parseDocument(compareSettingsSchema, { mixes, includeRetired }));
}

async function candidatesOf(references: readonly string[]): Promise<Candidate[]> {
  // An id may be spelt in several ways, and is still one device.
  const requests = new Map<string, Candidate[]>();
  for (const reference of new Set(references)) {
    const candidates = await loadCandidates(reference);
    requests.set(
      candidates[0]?.id ? candidates.map(({ id, version }) => `${id}@${version}`).join() : reference,
      candidates,
    );
  }
  return [...requests.values()].flatMap((candidates, request) =>
    candidates.map((candidate) => ({ ...candidate, request })),
  );
}

export function runCompare(options: CompareOptions): Promise<void> {
  return runExport(options, [...(options.device ?? []), options.traffic], async () => {
    const settings = settingsOf(options);
    const candidates = options.device ? await candidatesOf(options.device) : CATALOGUE;
    const scenario = scenarioOf(options);
    const question = { traffic: await loadProfile(options.traffic, options), scenario };
    return answerExport(compareAnswer(question, settings, candidates), question);
  });
}
