/** SIGKILL at a random moment while clients write, many times over on one database. */
import { setTimeout } from 'node:timers/promises';
import { seededRandom } from '../../server/measure/traffic/random';
import { Ledger } from './ledger';
import { startServer } from './server';
import { newStore, STORES } from './stores';
import type { Case } from './trial';

const KILLS = { SQLite: 50, PostgreSQL: 10 };
const WRITERS = 4;
const LONGEST_MILLISECONDS = 300;

export const kill: Case = async (trial) => {
  const random = seededRandom('kills');
  for (const kind of STORES) {
    const store = await newStore(trial, kind);
    const ledger = new Ledger();
    for (let count = 0; count < KILLS[kind]; count++) {
      const { send, stop } = await startServer(trial, store);
      await ledger.write(send);
      const writers = Promise.allSettled(Array.from({ length: WRITERS }, () => ledger.writeUntilRefused(send)));
      await setTimeout(LONGEST_MILLISECONDS * random.fraction());
      await stop('SIGKILL');
      for (const end of await writers) if (end.status === 'fulfilled') throw end.value;
    }
    await ledger.check(trial, (await startServer(trial, store)).send, `${kind}, ${KILLS[kind]} kills`);
  }
};
