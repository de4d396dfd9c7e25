/** `npm run freeze -- VERSION` records what this release offers in fixtures/vVERSION, for server/compatibility to test. */
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import Libsql from 'libsql';
import { prettyJson } from '../../cli/files';
import { sqlitePath } from '../../store/sqlite';
import { makeDocuments, recordAnswers } from './documents';
import { headroom, withServer } from './program';
import { fillStore } from './store';
import { describeCommands, describeLibrary } from './surface';

async function freeze(folder: string, data: string): Promise<void> {
  const write = (path: string, text: string): void => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  };
  await withServer(data, async (visitor) => {
    const documents = await makeDocuments(visitor);
    for (const [name, document] of Object.entries(documents)) write(`documents/${name}.json`, prettyJson(document));
    for (const [name, exchange] of await recordAnswers(visitor, documents))
      write(`results/${name}.json`, prettyJson(exchange));
    write('stored.json', prettyJson(await fillStore(visitor, data, documents)));
    write('openapi.json', JSON.stringify(await visitor.json('GET', '/openapi.json')));
  });
  write('backup.jsonl', headroom(['backup', '--data', data]));
  // One file without a log beside it, and with small pages, since most tables are nearly empty.
  const database = new Libsql(sqlitePath(data));
  database.exec('PRAGMA page_size = 1024');
  database.prepare('VACUUM INTO ?').run([sqlitePath(folder)]);
  database.close();

  write('commands.json', prettyJson(describeCommands()));
  write('library.json', prettyJson(describeLibrary()));
  cpSync('fixtures/testing/consumer.ts', join(folder, 'consumer.ts'));
  cpSync('fixtures/examples', join(folder, 'tables'), { recursive: true });
}

function refuse(message: string): never {
  console.error(message);
  process.exit(2);
}

const [version = ''] = process.argv.slice(2);
if (!/^\d+(\.\d+)*$/.test(version)) refuse('Give the version to freeze, like: npm run freeze -- 1.1');
const target = `fixtures/v${version}`;
if (existsSync(target)) refuse(`${target} exists, and a release's fixtures never change. Give a new version.`);

const scratch = mkdtempSync(join(tmpdir(), 'headroom-freeze-'));
try {
  await freeze(join(scratch, 'frozen'), join(scratch, 'data'));
  cpSync(join(scratch, 'frozen'), target, { recursive: true });
  console.log(`Wrote ${target}.`);
} finally {
  rmSync(scratch, { recursive: true });
}
