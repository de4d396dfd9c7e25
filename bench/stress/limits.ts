/** Input past each limit, given to a server and to the command line whose heaps are capped. */
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { strToU8, zipSync } from 'fflate';
import { PRESETS } from '../../shared/catalogue/presets';
import { nth } from './documents';
import { HEADROOM, startServer } from './server';
import type { Case } from './trial';

/** V8 holds every thread of the process to it, in place of a worker's own limit. */
const CAP = { NODE_OPTIONS: '--max-old-space-size=256' };
/** Against an upload of the most rows that are allowed, under the same cap. */
const MOST_TIME_RATIO = 1;

const lines = (header: string, count: number, line: (at: number) => string): string =>
  [header, ...Array.from({ length: count }, (_, at) => line(at))].join('\n');
const sheets = (count: number): string =>
  lines('vendor,model,tcp_sessions_per_s,tcp_packets_per_s', count, (at) => `Acme,M${at},30000,300000`);
const list = (item: string, count: number): string => `[${Array(count).fill(item).join(',')}]`;

function workbookBomb(): Uint8Array {
  return zipSync({
    'xl/workbook.xml': strToU8('<workbook><sheets><sheet name="S" r:id="a"/></sheets></workbook>'),
    'xl/_rels/workbook.xml.rels': strToU8('<Relationships><Relationship Id="a" Target="s.xml"/></Relationships>'),
    'xl/s.xml': Buffer.alloc(300e6, ' '),
  });
}

function classesAsJson(count: number): string {
  const { document } = nth(PRESETS, 0);
  return JSON.stringify({ ...document, classes: Array(count).fill(nth(document.classes, 0)) });
}

const JSON_TYPE = 'application/json';
const FILE_TYPE = 'application/octet-stream';

type Input = [what: string, path: string, type: string, make: () => string | Uint8Array, refusal: RegExp];

const INPUTS: Input[] = [
  ['a table of 20 MB', '/devices', FILE_TYPE, () => sheets(800_000), /8 MB/],
  ['300,000 rows', '/devices', FILE_TYPE, () => sheets(300_000), /10,000/],
  ['3.5 million columns', '/devices', FILE_TYPE, () => `vendor,model${',x'.repeat(3.5e6)}\nA,B`, /200/],
  ['a workbook that unpacks to 300 MB', '/devices', FILE_TYPE, workbookBomb, /40 MB/],
  [
    'gzip that unpacks to one line of 10 GB',
    '/imports',
    FILE_TYPE,
    () => Buffer.concat(Array(500).fill(gzipSync(Buffer.alloc(20e6, 'a')))),
    /limit/,
  ],
  [
    'a table of 9,000 classes',
    '/imports',
    FILE_TYPE,
    () => lines('class,transport,flow_share,packets_per_flow,packet_bytes', 9000, (at) => `c${at},tcp,1,20,700`),
    /1,000/,
  ],
  ['JSON with 5,000 classes', '/profiles', JSON_TYPE, () => classesAsJson(5000), /1,000/],
  ['JSON 3 million levels deep', '/devices', JSON_TYPE, () => '['.repeat(3e6) + ']'.repeat(3e6), /64 levels/],
  ['JSON with 2.5 million values', '/devices', JSON_TYPE, () => list('[]', 2.5e6), /1,000,000 values/],
  ['JSON with 490,000 empty sheets', '/devices', JSON_TYPE, () => list('{}', 490_000), /Must/],
  [
    'JSON with 900,000 faults',
    '/comparisons',
    JSON_TYPE,
    () => `{"traffic":"tp1","devices":${list('""', 900_000)}}`,
    /1,000|Must/,
  ],
];

export const limits: Case = async (trial) => {
  const file = join(trial.folder(), 'input');
  const server = await startServer(trial, { env: CAP });
  const post = (path: string, type: string, body: Buffer): ReturnType<typeof server.send> =>
    server.send('POST', path, body, { 'content-type': type });
  const largest = await post('/devices?dryRun=true', FILE_TYPE, Buffer.from(sheets(10_000)));
  trial.check(largest.status === 200, `10,000 rows are taken, in ${largest.milliseconds.toFixed(0)} ms`);

  for (const [what, path, type, make, refusal] of INPUTS) {
    const body = Buffer.from(make());
    const { status, body: problem, milliseconds } = await post(path, type, body);
    const isQuick = milliseconds < MOST_TIME_RATIO * largest.milliseconds;
    const isRefused = [400, 413].includes(status) && refusal.test(problem.toString());
    trial.check(isRefused && isQuick, `${what}: ${status} in ${milliseconds.toFixed(0)} ms`);
    if (!isRefused) trial.note(problem.toString().slice(0, 300));

    writeFileSync(file, body);
    const [node = '', ...program] = HEADROOM;
    const args = path === '/devices' ? ['predict', '--traffic', 'tp1', '--device', file] : ['import', file];
    const start = performance.now();
    const command = spawnSync(node, [...program, ...args], { env: { ...process.env, ...CAP }, encoding: 'utf8' });
    const figures = `status ${command.status} in ${(performance.now() - start).toFixed(0)} ms`;
    trial.check(command.status === 2 && refusal.test(command.stderr), `  as a file: ${figures}`);
  }

  const headers = { 'content-type': FILE_TYPE, 'content-length': String(21e9) };
  const { status, milliseconds } = await server.send('POST', '/imports', Buffer.from('a'), headers);
  trial.check(status === 413, `an upload that announces 21 GB: ${status} in ${milliseconds.toFixed(0)} ms`);
  trial.note(`the server's peak memory: ${server.peakMegabytes().toFixed(0)} MB`);
};
