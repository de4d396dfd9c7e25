import { expect, test } from 'vitest';
import { startHosting } from '../../fixtures/testing/hosting';
import { pdfText } from '../../fixtures/testing/program';

const BODY = { device: 'snort-2.9.1', traffic: 'wikipedia-1', scenario: { demandBitsPerSecond: 1e8 } };

test('a tuning comes as JSON, CSV and PDF', async (context) => {
  const { member } = await startHosting(context, 'SQLite');
  const { kind, remedies } = (await member('POST', '/tunings', BODY)).json();
  expect(kind).toBe('tuning');
  expect(remedies[0]).toMatchObject({ settings: { instances: 2 }, suffices: true });
  expect((await member('POST', '/tunings?format=csv', BODY)).body).toMatch(/,remedy,instances,2,,,2072\d{5}/);
  const pdf = (await member('POST', '/tunings?format=pdf', BODY)).rawPayload;
  expect(pdfText(context, pdf)).toContain('Run 2 instances');
});

test('a firewall, or a class bypassed twice, is refused', async (context) => {
  const { member } = await startHosting(context, 'SQLite');
  expect((await member('POST', '/tunings', { ...BODY, device: 'sonicwall-e5500' })).json()).toMatchObject({
    status: 400,
    detail: expect.stringContaining('Choose an IPS'),
  });
  const bypass = ['tls', 'TLS'].map((name) => ({ class: name, share: 0.5 }));
  expect((await member('POST', '/tunings', { ...BODY, scenario: { bypass } })).json()).toMatchObject({
    status: 400,
    path: 'scenario.bypass',
  });
});
