import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import type { Reporter } from 'vitest/node';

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

/** The package's check rebuilds `dist` under the other tests, so it runs apart from them, with `--mode package`. */
export default defineConfig(({ mode }) => ({
  test: {
    include: [mode === 'package' ? '.ci/package.test.ts' : '{shared,server,web}/**/*.test.ts'],
    // A developer's own database must never be the one that tests write to.
    env: { DATABASE_URL: '', HEADROOM_LOG_LEVEL: 'warn' },
    globalSetup: mode === 'package' ? [] : ['fixtures/testing/postgres-cluster.ts', 'fixtures/testing/worker-build.ts'],
    setupFiles: ['fixtures/testing/seed.ts'],
    reporters: ['default', skipReporter],
    // On two cores, Vitest would run one file at a time.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    // These only end a test that hangs, so they leave room for a busy machine.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    expect: { requireAssertions: true, poll: { timeout: 30_000 } },
  },
}));
