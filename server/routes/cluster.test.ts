import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ROOT, scratchFolder } from '../../fixtures/testing/needs';
import { buildApp } from '../app';
import { openDatabase } from '../store/database';

test('sizes a cluster, exports it, and says what is missing or wrong', async () => {
  const database = await openDatabase(scratchFolder());
  const app = await buildApp({ database, webRoot: join(ROOT, 'dist/web') });
  onTestFinished(async () => {
    await app.close();
    await database.destroy();
  });
  const subject = { device: 'snort-2.9.1', traffic: 'wikipedia-1', scenario: { demandBitsPerSecond: 800e6 } };
  const post = (change: object, format = 'json') =>
    app.inject({ method: 'POST', url: `/api/v1/clusters?format=${format}`, payload: { ...subject, ...change } });

  expect((await post({ spare: true })).json()).toMatchObject({ sensors: 13, splitterBufferBytes: 20_000_000 });
  expect((await post({ scenario: { demandBitsPerSecond: 1e12 } })).json()).toMatchObject({ sensors: null });
  expect((await post({}, 'csv')).body).toContain('Snort,2.9.1 on a 3.0 GHz core,');
  expect((await post({ scenario: {} })).json().detail).toContain('Give the peak rate');
  expect((await post({ acknowledgementFactor: 0 })).body).toContain('acknowledgementFactor');
  expect((await post({ sensors: 3 })).statusCode).toBe(400);
});
