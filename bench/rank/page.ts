/** Runs in the browser: ranks a large catalogue as the Compare page does, and times it. */
import '../../web/lib/zod-config';
import { unlessRefused } from '../../shared/base/errors';
import type { Sheet } from '../../shared/devices/sheet';
import { predict } from '../../shared/explain/predict';
import { scenarioSchema, type ScenarioInput } from '../../shared/model/scenario';
import { compareAnswer } from '../../shared/questions/compare/answer';
import { compareSettingsSchema } from '../../shared/questions/compare/schema';
import type { Profile } from '../../shared/traffic/profile';

export interface Trial {
  /** JSON, as the server sends it. */
  sheets: string;
  traffic: Profile;
  scenario: ScenarioInput;
  repeats: number;
}

export interface Timings {
  ranked: number;
  /** The first includes compiling the code. */
  rankMilliseconds: number[];
  /** For a full prediction of each device in turn. */
  predictMilliseconds: number;
}

function timed(work: () => unknown): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

export function run({ sheets: json, traffic, scenario: given, repeats }: Trial): Timings {
  const sheets: Sheet[] = JSON.parse(json);
  const candidates = sheets.map((document, at) => ({ id: String(at), version: 1, builtIn: true, document }));
  const settings = compareSettingsSchema.parse({});
  let chosen: Sheet[] = [];
  const rankMilliseconds = Array.from({ length: repeats }, (_, repeat) =>
    timed(() => {
      // As on the page, each keystroke makes a new scenario and a new copy of the traffic, and the sheets stay.
      const scenario = scenarioSchema.parse({ ...given, demandBitsPerSecond: 2e9 + repeat });
      const { ranked } = compareAnswer({ traffic: { ...traffic }, scenario }, settings, candidates);
      chosen = ranked.flatMap(({ choice, device }) => (device.capacity ? choice.document : []));
    }),
  );
  const predictMilliseconds = timed(() => chosen.map((sheet) => unlessRefused(() => predict(sheet, traffic, given))));
  return { ranked: chosen.length, rankMilliseconds, predictMilliseconds };
}
