/** Requests that Schemathesis generates from the server's own description. It needs `pip install schemathesis`. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createAccount, signIn } from './accounts';
import { startServer } from './server';
import { newStore, STORES, type StoreKind } from './stores';
import type { Case, Trial } from './trial';

const SECONDS = 120;
const EXAMPLES = 25;
const CHECKS = 'not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance';

async function generate(trial: Trial, label: string, url: string, more: string[] = []): Promise<void> {
  const args = [
    ...`run ${url}/openapi.json --checks ${CHECKS} --max-examples ${EXAMPLES} --seed ${process.env.SEED ?? 1}`.split(
      ' ',
    ),
    ...`--max-time ${trial.seconds ?? SECONDS} --request-timeout 60 --max-redirects 0 --no-shrink`.split(' '),
    ...'--continue-on-failure --suppress-health-check all --warnings off --no-color'.split(' '),
    ...more,
  ];
  const child = spawn('schemathesis', args, { cwd: trial.folder(), stdio: ['ignore', 'pipe', 'inherit'] });
  trial.defer(() => child.kill());
  const [output, [status]] = await Promise.all([child.stdout.setEncoding('utf8').toArray(), once(child, 'close')]);
  const report = output.join('');
  const [operations, requests] = [/Tested: (\d+)/, /(\d+) generated/].map((figure) => figure.exec(report)?.[1]);
  if (status !== 0) console.log(report);
  trial.check(
    status === 0,
    `${label}: ${requests} requests to ${operations} operations, no 5xx, each answer as described`,
  );
}

async function withoutAccounts(trial: Trial, database: StoreKind): Promise<void> {
  const server = await startServer(trial, await newStore(trial, database));
  await generate(trial, `${database}, no accounts`, server.url);
  await server.stop();
}

async function asAdministrator(trial: Trial, database: StoreKind): Promise<void> {
  const store = await newStore(trial, database);
  const login = createAccount(store, 'ada', 'administrator');
  const server = await startServer(trial, { ...store, args: ['--auth'] });
  const headers = Object.entries(await signIn(server.send, login));
  const session = headers.flatMap(([name, value]) => ['--header', `${name}: ${value}`]);
  // Signing out would leave the rest of the run anonymous.
  const signOut = ['--exclude-name', 'DELETE /api/v1/session'];
  await generate(trial, `${database}, an administrator`, server.url, [...session, ...signOut]);
  await server.stop();
}

export const openapi: Case = async (trial) => {
  for (const database of STORES) {
    await withoutAccounts(trial, database);
    await asAdministrator(trial, database);
  }
};
