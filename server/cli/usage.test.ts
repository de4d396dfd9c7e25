/** Slips and loose spellings on the command line. None may change an answer without a word. */
import { spawnSync } from 'node:child_process';
import { closeSync, existsSync, openSync } from 'node:fs';
import { expect, test } from 'vitest';
import { browsing, pcap } from '../../fixtures/testing/captures';
import { example } from '../../fixtures/testing/needs';
import { headroom, PROGRAM_PATH } from '../../fixtures/testing/program';

const PREDICT = 'predict --device sonicwall-e5500 --traffic tp1';
const CLUSTER = 'cluster --device snort-2.9.1 --traffic wikipedia-1 --demand 1G';
const run = (line: string, input?: Uint8Array) => headroom(line.split(' '), input);

test.for([
  [`${PREDICT} --traffic tp2`, '"headroom import" combines several'],
  [`${PREDICT} --device snort-2.9.1`, '"headroom compare" takes several'],
  ['measure suricata --rules a.rules --rules b.rules', 'Join the files'],
  [`${PREDICT} --columns bytes=A --columns bytes=B`, 'bytes is given twice'],
  [`${PREDICT} --output --full`, 'A name must follow'],
  [`${PREDICT} --output=`, 'A name must follow'],
  [`${PREDICT} --output /nonexistent/report.xlsx`, 'writes no .xlsx file'],
  ['estimate --users 5 --output /nonexistent/office.csv', 'End the name in .txt or .json'],
  ['test-plan ips --output /nonexistent/plan.json', 'End the name in .csv'],
  [`${PREDICT} --demand 1e30`, '--demand: Is too large'],
  [`${PREDICT} --bypass tls=10% --bypass tls=20%`, '--bypass: A class appears twice'],
  ['scale --device snort-2.9.1 --traffic tp1 --reading 1G=99%', '--reading: Must be below 98%'],
  ['calibrate fixtures/measurements/nftables-runs.csv --vendor=', 'error: --vendor: Must not be empty'],
  [`${CLUSTER} --return-path packets --transmit-share 5`, 'written like 25%'],
  ['predict --device sonicwall-e5500@999 --traffic tp1', 'has only version 1'],
  ['predict --device e5500 --traffic tp1', 'Like it: sonicwall-e5500.'],
  ['predict --device / --traffic tp1', 'This is a folder'],
  ['predict --device - --traffic -', 'can be read only once'],
] as const)('%s is refused', ([line, message]) => {
  expect(run(line, Buffer.from(example('snort.csv')))).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});

test.for([
  [`${PREDICT} --timeouts linux --sampling-rate 100`, '--timeouts and --sampling-rate changed nothing'],
  ['import - --mtu 9000 --decapsulate --transport udp', 'warning: --transport changed nothing'],
  [`${CLUSTER} --return-path packets --ack-factor 4`, '--ack-factor changes nothing'],
  [`${CLUSTER} --locality-cut 20%`, 'without --locality-buffering'],
] as const)('%s warns of the options that do nothing', ([line, message]) => {
  expect(run(line, pcap(browsing()))).toMatchObject({ status: 0, stderr: expect.stringContaining(message) });
});

test('a choice may be in any case, and --output - is standard output', () => {
  expect(JSON.parse(run(`${PREDICT} --format JSON --paper A4 --output -`).stdout).kind).toBe('prediction');
  expect(run('test-plan IPS').stdout).toMatch(/^run,class,/);
});

test('help names the required options', () => {
  expect(run('predict --help').stdout).toContain(
    'Usage: headroom predict --device <file|id> --traffic <file|id> [options]',
  );
});

test('a result that cannot be written is an error, without a stack trace', (context) => {
  context.skip(!existsSync('/dev/full'), 'This system has no /dev/full');
  const full = openSync('/dev/full', 'w');
  context.onTestFinished(() => closeSync(full));
  const { status, stderr } = spawnSync(process.execPath, [PROGRAM_PATH, 'list'], { stdio: ['ignore', full, 'pipe'] });
  expect([status, String(stderr)]).toEqual([2, 'error: standard output: The disk is full.\n']);
});

test('the built program runs by itself, as npx runs it', () => {
  expect(spawnSync(PROGRAM_PATH, ['--version'], { encoding: 'utf8' }).stdout).toMatch(/^\d+\.\d+\.\d+\n$/);
});
