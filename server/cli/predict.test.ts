import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../fixtures/testing/needs';
import { headroom, pdfText } from '../../fixtures/testing/program';

const predict = (...args: string[]) =>
  headroom(['predict', '--device', 'sonicwall-e5500', '--traffic', 'office', '--demand', '300M', ...args]);

test('sweeps are added to the prediction, in every format', (context) => {
  const sweeps = ['--sweep', 'rules=1k..2k', '--sweep', 'class-share:dns=..20%'];
  const { capacity, parts } = JSON.parse(predict(...sweeps, '--format', 'json').stdout);
  expect(parts.whatIf.present.capacity.bitsPerSecond).toBe(capacity.bitsPerSecond);
  expect(parts.whatIf.sweeps[0].points[0].value).toBe(1000);
  expect(parts.whatIf.sweeps[1].points.at(-1).value).toBe(0.2);
  expect(predict(...sweeps).stdout).toContain('Share of dns against capacity');
  expect(predict(...sweeps, '--format', 'csv').stdout).toContain(',sweep,rules,');
  const pdf = join(scratchFolder(), 'report.pdf');
  predict(...sweeps, '--output', pdf);
  expect(pdfText(context, readFileSync(pdf))).toContain('What matters most');
});

test('the HA options alone bring the part in, with its warnings', () => {
  expect(predict('--ha-members', '3', '--ha-mode', 'active-active')).toMatchObject({
    stdout: expect.stringContaining('With one of 3 down (active-active)'),
    stderr: expect.stringContaining('which is an upper limit'),
  });
});

test.for([
  ['colour', 'Must be one of syn-flood'],
  ['rules:dns', 'Only class-share takes a class'],
  ['rules=5', 'Write it like'],
  ['rules=9..3', 'Must be above the start'],
] as const)('--sweep %s is bad usage', ([sweep, message]) => {
  expect(predict('--sweep', sweep)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});
