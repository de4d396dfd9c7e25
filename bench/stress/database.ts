/** PostgreSQL stops dead while clients write, and then comes back. */
import { setTimeout } from 'node:timers/promises';
import { Ledger } from './ledger';
import { startServer } from './server';
import { throwawayPostgres } from './stores';
import type { Case } from './trial';

/** More than the server has connections, so that some are waiting for one. */
const WRITERS = 16;
const OUTAGES = 3;

export const database: Case = async (trial) => {
  const postgres = await throwawayPostgres(trial);
  const { send } = await startServer(trial, { env: { DATABASE_URL: postgres.url } });
  const ledger = new Ledger();

  for (let outage = 1; outage <= OUTAGES; outage++) {
    const writers = Promise.all(Array.from({ length: WRITERS }, () => ledger.writeUntilRefused(send)));
    const [refusals] = await Promise.all([writers, setTimeout(500).then(postgres.stop)]);
    const odd = refusals.find(({ answer }) => answer.status !== 503);
    trial.check(!odd, `outage ${outage}: each of ${WRITERS} writers is refused. ${(odd ?? refusals[0])?.message}`);

    const [health, list] = [await send('GET', '/health'), await send('GET', '/plans')];
    const prediction = await send('POST', '/predictions', { device: 'snort-2.9.1', traffic: 'tp1' });
    trial.check(
      health.status === 503 && list.status === 503 && prediction.status === 200,
      `health gives ${health.status} in ${health.milliseconds.toFixed(0)} ms, a list ${list.status}, and a prediction from built-in ids ${prediction.status}`,
    );

    await postgres.restart();
    const { status, milliseconds } = await send('GET', '/health');
    trial.check(
      status === 200,
      `once PostgreSQL is back, the first health check gives ${status} in ${milliseconds.toFixed(0)} ms`,
    );
  }
  await ledger.write(send);
  await ledger.check(trial, send, 'it writes again without a restart');
};
