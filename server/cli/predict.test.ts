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

const SNORT = ['predict', '--device', 'snort-2.9.1', '--traffic', 'wikipedia-1'];

test('predict takes the four IPS settings', () => {
  const flags = '--instances 2 --depth 1MiB --ips-rules 5948 --bypass tls=50% --bypass dns=0.25 --format json';
  expect(JSON.parse(headroom([...SNORT, ...flags.split(' ')]).stdout)).toMatchObject({
    capacity: { flowsPerSecond: expect.closeTo(1.8 * 291.376, 2) },
    scenario: {
      depthBytes: 1_048_576,
      ipsRules: 5948,
      bypass: [
        { class: 'tls', share: 0.5 },
        { class: 'dns', share: 0.25 },
      ],
    },
  });
});

test('predict shows what a depth leaves out, and says how to write a bypass', () => {
  expect(headroom([...SNORT, '--depth', '724']).stdout).toContain('Left uninspected: 50.0%');
  expect(headroom([...SNORT, '--bypass', 'tls']).stderr).toContain('Write it like tls=50%.');
});

test('the built program has the fonts for names in other scripts', (context) => {
  const pdf = join(scratchFolder(), 'report.pdf');
  const sheet = 'vendor,model,tcp_sessions_per_s,tcp_packets_per_s\n防火墙,방화벽 ฟ,30000,300000';
  headroom(['predict', '--device', '-', '--traffic', 'tp1', '--output', pdf], Buffer.from(sheet));
  expect(pdfText(context, readFileSync(pdf))).toContain('防火墙 방화벽 ฟ');
});
