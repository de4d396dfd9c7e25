import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { defineConfig } from 'vitest/config';
import { BaseSequencer, type Reporter, type TestSpecification } from 'vitest/node';

/** Says why tests were skipped. With HEADROOM_NO_SKIPS set, as in CI, any skip fails the run. */
const skipReporter: Reporter = {
  onTestRunEnd(modules) {
    const skipped = modules.flatMap((module) => [...module.children.allTests('skipped')]);
    const reasons = skipped.map((test) => {
      const result = test.result();
      return (result.state === 'skipped' ? result.note : undefined) ?? 'no reason was given';
    });
    for (const reason of new Set(reasons)) {
      console.log(`Skipped ${reasons.filter((other) => other === reason).length}: ${reason}`);
    }
    if (skipped.length > 0 && process.env.HEADROOM_NO_SKIPS) process.exitCode = 1;
  },
};

/** Slowest first, so that no worker is left alone with a long file at the end. Vitest knows no times in a fresh clone. */
const SLOW_FOLDERS = ['web/', 'server/measure/', 'server/cli/', 'server/', ''];

class SlowestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ moduleId }: TestSpecification): number =>
      SLOW_FOLDERS.findIndex((folder) => moduleId.startsWith(`${this.ctx.config.root}/${folder}`));
    // oxlint-disable-next-line unicorn/no-array-sort -- This is the sequencer's method, not an array's.
    return (await super.sort(files)).toSorted((a, b) => rank(a) - rank(b));
  }
}

/** The package's check rebuilds `dist` under the other tests, so it runs apart from them, with `--mode package`. */
export default defineConfig(({ mode }) => ({
  test: {
    include: [mode === 'package' ? '.ci/package.test.ts' : '{shared,server,web}/**/*.test.ts'],
    env: {
      // A developer's own database must never be the one that tests write to.
      DATABASE_URL: '',
      HEADROOM_LOG_LEVEL: 'warn',
      // Node cannot run TypeScript in a worker thread, so tests of the source use the built worker, and the built fonts.
      HEADROOM_BUILD: join(import.meta.dirname, 'dist/server'),
      // Where this is set, every start of Node parses a certificate bundle, and tests start hundreds.
      NODE_EXTRA_CA_CERTS: '',
    },
    globalSetup: mode === 'package' ? [] : ['fixtures/testing/postgres-cluster.ts'],
    setupFiles: ['fixtures/testing/seed.ts', 'fixtures/testing/end-with-run.ts'],
    reporters: ['default', skipReporter],
    // Many tests wait for a browser, a database or Suricata, so even two cores have room for three files at once.
    maxWorkers: Math.max(3, availableParallelism() - 1),
    sequence: { sequencer: SlowestFirst },
    // A worker loads each module once, and not again for every file. So a test must undo whatever it changes globally.
    isolate: false,
    restoreMocks: true,
    // These only end a test that hangs, so they leave room for a busy machine.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    expect: { requireAssertions: true, poll: { timeout: 30_000 } },
  },
}));
