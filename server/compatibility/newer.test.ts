/** What a later release writes is refused for that reason alone, however else it differs. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { DATABASES, emptyStore } from '../../fixtures/testing/databases';
import { frozenJson, frozenPath } from '../../fixtures/testing/frozen';
import { appOn, clientOf } from '../../fixtures/testing/hosting';
import { scratchFolder } from '../../fixtures/testing/needs';
import { headroom } from '../../fixtures/testing/program';
import { FORMAT_VERSION } from '../../shared/base/limits';
import { predict } from '../../shared/library';

const LATER = FORMAT_VERSION + 1;
const REASON = expect.stringMatching(/newer Headroom\. Upgrade to \w+ it\.\n?$/);
/** One line, so no stack trace and no list of unknown fields. */
const REFUSED = { status: 2, stdout: '', stderr: expect.stringMatching(/^error: .*newer Headroom\. Upgrade .*\n$/) };

function later(name: string) {
  return { ...frozenJson('v1', 'documents', `${name}.json`), formatVersion: LATER, invented: true };
}
const [device, traffic, plan] = ['sheet-typed', 'profile-imported', 'plan'].map(later);

function fileOf(text: string): string {
  const path = join(scratchFolder(), 'later');
  writeFileSync(path, text);
  return path;
}

test.for<[string, object, string[]]>([
  ['cost sheet', device, ['predict', '--traffic', 'tp1', '--device']],
  ['profile', traffic, ['predict', '--device', 'snort-2.9.1', '--traffic']],
  ['plan', plan, ['report']],
])('the command line refuses a newer %s', ([, document, args]) => {
  expect(headroom([...args, fileOf(JSON.stringify(document))])).toMatchObject(REFUSED);
});

test('the API refuses newer documents, and stores none', async (context) => {
  const database = await (await emptyStore(context, 'SQLite')).open();
  const client = clientOf(await appOn(database));
  const requests: [string, object, Record<string, string>?][] = [
    ['/devices', device],
    ['/devices', [device]],
    ['/profiles', traffic],
    ['/plans', plan],
    ['/predictions', { device, traffic: 'tp1' }],
    ['/comparisons', { traffic }],
    ['/reports', { plan }],
    ['/imports', Buffer.from(JSON.stringify(traffic)), { 'content-type': 'application/octet-stream' }],
  ];
  for (const [path, body, headers] of requests) {
    expect([path, (await client('POST', path, body, headers)).json()]).toMatchObject([
      path,
      { status: 400, detail: REASON },
    ]);
  }
  expect(await database.selectFrom('documents').selectAll().execute()).toEqual([]);
});

test('the library refuses a newer document', () => {
  expect(() => predict({ device, traffic: 'tp1' })).toThrow(expect.objectContaining({ message: REASON }));
});

test.for(DATABASES)('the server does not start on a newer %s database', async (kind, context) => {
  const store = await emptyStore(context, kind);
  await sql`insert into kysely_migration values ('999-later', '2999-01-01T00:00:00.000Z')`.execute(await store.open());
  expect(headroom(['serve', '--port', '0', '--data', store.data], undefined, store.env)).toMatchObject(REFUSED);
});

test.for([{ formatVersion: LATER }, { migration: '999-later' }])('a backup with %o is not restored', (change) => {
  const backup = readFileSync(frozenPath('v1', 'backup.jsonl'), 'utf8');
  const path = fileOf(backup.replace(/.*/, (header) => JSON.stringify({ ...JSON.parse(header), ...change })));
  expect(headroom(['restore', path, '--data', scratchFolder()])).toMatchObject(REFUSED);
});
