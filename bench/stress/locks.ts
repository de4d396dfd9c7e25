/** The database is locked for longer than a write will wait: by another program, or by a server that is paused in a save. */
import { setTimeout as sleep } from 'node:timers/promises';
import { connectOutsider, type Outsider } from '../../fixtures/testing/outsider';
import { pageSchema } from '../../server/routes/api';
import { sessionSchema } from '../../shared/api/accounts';
import { entrySchema } from '../../shared/api/stored';
import { createAccount, sendingWith, signIn } from './accounts';
import { connect, describeAnswers, jsonOf, within, type Answer, type Send } from './client';
import { planNumber } from './documents';
import { Ledger } from './ledger';
import { startServer, type Server } from './server';
import { newStore, STORES, type Store } from './stores';
import type { Case, Trial } from './trial';

const LOCKED_SECONDS = 14;
/** More than a server has connections. */
const WRITERS = 16;
const MOST_SECONDS = 2;
const MOST_PAUSES = 200;

async function outsiderOn(trial: Trial, store: Store): Promise<Outsider> {
  const outsider = await connectOutsider(store);
  trial.defer(outsider.close);
  return outsider;
}

/** Saves go to the server all at once. Health, a list and a page are asked for over and over while those wait. */
async function useWhileLocked(trial: Trial, heading: string, server: Server, send: Send): Promise<Answer[]> {
  const saves = Array.from({ length: WRITERS }, (_, at) =>
    within(LOCKED_SECONDS, send('POST', '/plans', { ...planNumber(at), name: 'Sent meanwhile' })),
  );
  const site = connect(trial, new URL(server.url).origin);
  const reads: Answer[] = [];
  for (const end = performance.now() + 1000 * LOCKED_SECONDS; performance.now() < end; await sleep(100)) {
    const round = [send('GET', '/health'), send('GET', '/plans'), site('GET', 'index.html')];
    reads.push(...(await Promise.all(round.map((read) => within(MOST_SECONDS, read)))));
  }
  trial.check(
    reads.every(({ status }) => status === 200),
    `${heading}: health, a list and a page meanwhile: ${describeAnswers(reads)}`,
  );
  return Promise.all(saves);
}

function checkAll(trial: Trial, heading: string, answers: Answer[], expected: number): void {
  trial.check(
    answers.every(({ status }) => status === expected),
    `${heading} must get ${expected}: ${describeAnswers(answers)}`,
  );
}

async function checkSave(trial: Trial, heading: string, send: Send, expected: number): Promise<void> {
  checkAll(trial, heading, [await within(LOCKED_SECONDS, send('POST', '/profiles/tp1/copies'))], expected);
}

export const lock: Case = async (trial) => {
  for (const kind of STORES) {
    const store = await newStore(trial, kind);
    const login = createAccount(store, 'ada');
    const start = (): Promise<Server> => startServer(trial, { ...store, args: ['--auth'] });
    const server = await start();
    const [staying, leaving] = [await signIn(server.send, login), await signIn(server.send, login)];
    const send = sendingWith(server.send, staying);
    const ledger = new Ledger();
    await ledger.write(send);

    const outsider = await outsiderOn(trial, store);
    await outsider.lock();
    checkAll(trial, `${kind}: saves during the lock`, await useWhileLocked(trial, kind, server, send), 503);
    // One more on a quiet server, where no garbage collection tidies up after the refusal.
    await checkSave(trial, `${kind}: one more`, send, 503);
    await outsider.unlock();
    const signedOut = await server.send('DELETE', '/session', undefined, leaving);
    await checkSave(trial, `${kind}: the first save after the lock`, send, 201);

    await server.stop('SIGKILL');
    const restarted = await start();
    const { account } = jsonOf(sessionSchema, await restarted.send('GET', '/session', undefined, leaving));
    trial.check(
      signedOut.status === 204 && account === null,
      `${kind}: a sign-out after it got ${signedOut.status}, and after a kill ${account ? 'is undone' : 'still holds'}`,
    );
    await ledger.check(trial, sendingWith(restarted.send, staying), kind);
  }
};

/** Pauses the server again and again, until it is caught with the lock. */
async function pauseInSave({ pid }: Server, outsider: Outsider): Promise<void> {
  for (let count = 0; count < MOST_PAUSES; count++) {
    await sleep(20);
    process.kill(pid, 'SIGSTOP');
    // The database may have a commit still to finish.
    await sleep(100);
    const isFree = await outsider.lock().then(outsider.unlock, () => false);
    if (isFree === false) return;
    process.kill(pid, 'SIGCONT');
  }
  throw new Error('The server was never caught in a save.');
}

export const paused: Case = async (trial) => {
  for (const kind of STORES) {
    const store = await newStore(trial, kind);
    const [sleeper, peer] = [await startServer(trial, store), await startServer(trial, store)];
    const ledger = new Ledger();
    await ledger.write(sleeper.send);
    const caught = new AbortController();
    const saving = async (): Promise<Answer[]> => {
      const answers: Answer[] = [];
      do answers.push(await sleeper.send('POST', '/plans', { ...planNumber(0), name: 'Around the pause' }));
      while (!caught.signal.aborted);
      return answers;
    };
    const saved = saving();
    await pauseInSave(sleeper, await outsiderOn(trial, store)).finally(() => caught.abort());

    // PostgreSQL takes the lock away from the paused server. SQLite cannot.
    const saves = await useWhileLocked(trial, kind, peer, peer.send);
    checkAll(trial, `${kind}: the peer's saves`, saves, kind === 'SQLite' ? 503 : 201);
    process.kill(sleeper.pid, 'SIGCONT');
    const answers = await saved;
    const acknowledged = answers.filter(({ status }) => status === 201).length;
    const { total } = jsonOf(pageSchema(entrySchema), await peer.send('GET', '/plans?q=around'));
    trial.check(
      total === acknowledged,
      `${kind}: the paused save gets ${answers.at(-1)?.status}. That server acknowledged ${acknowledged} saves, and ${total} are stored`,
    );
    await checkSave(trial, `${kind}: its next save`, sleeper.send, 201);
    await checkSave(trial, `${kind}: the peer's next save`, peer.send, 201);
    await ledger.check(trial, peer.send, kind);
  }
};
