/** Puts the built server under stress on loopback: `npm run bench:stress -- [CASE...] [--seconds N]`. */
import { parseArgs } from 'node:util';
import { messageOf } from '../../shared/base/errors';
import { crowd } from './crowd';
import { database } from './database';
import { disk } from './disk';
import { extremes } from './extremes';
import { kill } from './kill';
import { limits } from './limits';
import { load } from './load';
import { lock, paused } from './locks';
import { openapi } from './openapi';
import { rate } from './rate';
import { scale } from './scale';
import { Trial, type Case } from './trial';
import { upload } from './upload';

const CASES: Record<string, Case> = {
  load,
  rate,
  kill,
  disk,
  database,
  lock,
  paused,
  crowd,
  scale,
  upload,
  limits,
  extremes,
  openapi,
};

const { values, positionals } = parseArgs({ options: { seconds: { type: 'string' } }, allowPositionals: true });
const seconds = values.seconds === undefined ? undefined : Number(values.seconds);
if (positionals.some((name) => !Object.hasOwn(CASES, name)) || !((seconds ?? 1) > 0)) {
  console.error(`Give any of the cases ${Object.keys(CASES).join(', ')}, and optionally --seconds N.`);
  process.exit(2);
}

for (const [name, run] of Object.entries(CASES)) {
  if (positionals.length > 0 && !positionals.includes(name)) continue;
  console.log(name);
  const trial = new Trial(seconds);
  const interrupt = (): void => void trial.end().finally(() => process.exit(1));
  process.once('SIGINT', interrupt).once('SIGTERM', interrupt);
  await run(trial).catch((error: unknown) => trial.check(false, `The case stopped: ${messageOf(error)}`));
  await trial.end();
  process.off('SIGINT', interrupt).off('SIGTERM', interrupt);
  if (trial.failed) process.exitCode = 1;
}
