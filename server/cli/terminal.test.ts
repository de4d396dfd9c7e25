/** Users' text reaches a terminal as text, whichever command and stream carries it. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, scratchFolder } from '../../fixtures/testing/needs';
import { headroom } from '../../fixtures/testing/program';

/** A new window title, a step back, a deletion, and a cleared screen by the one-byte code. */
const CODES = '\u001B]0;title\u0007\b\u007F\u009B2J';
const SHOWN = '\uFFFD]0;title\uFFFD\uFFFD\uFFFD';
const CONTROL = /[^\P{Cc}\n]/u;

function runsNamed(name: string): string {
  const path = join(scratchFolder(), 'runs.csv');
  const runs = readFileSync(join(ROOT, 'fixtures/measurements/nftables-runs.csv'), 'utf8');
  writeFileSync(path, runs.replace('tcp_first_64_r0', `"${name}"`));
  return path;
}

test.for<[string, () => string[]]>([
  ["a run's name in a calibration", () => ['calibrate', runsNamed(`run${CODES}`)]],
  ["a run's name in a validation", () => ['validate', runsNamed(`run${CODES}`), '--device', 'nftables-1.0.6']],
  ['an unknown command', () => [`run${CODES}`]],
  ["an option's value", () => ['predict', '--demand', CODES]],
  ["a file's name", () => ['import', `${CODES}.pcap`]],
  [
    "a database's folder",
    () => ['restore', join(ROOT, 'fixtures/testing/backup-001.jsonl'), '--data', join(scratchFolder(), CODES)],
  ],
])('escape codes in %s are shown, and not obeyed', ([, args]) => {
  const { stdout, stderr } = headroom(args(), undefined, { DATABASE_URL: '' });
  expect(stdout + stderr).toContain(SHOWN);
  expect(stdout + stderr).not.toMatch(CONTROL);
});

test('JSON escapes them, and keeps the name as it was', () => {
  const name = 'run\u001B[2J\u007F';
  const { stdout } = headroom(['validate', runsNamed(name), '--device', 'nftables-1.0.6', '--format', 'json']);
  expect(stdout).not.toMatch(CONTROL);
  expect(JSON.parse(stdout).runs[0].run).toBe(name);
});
