import { expect } from 'vitest';
import { axeViolations, capacity, downloaded, field, openQuestion, test } from '../../../fixtures/testing/browser';

test('six steps lead from 2 Gbit/s, 800 users, IPS and 25% growth to a shortlist and its PDF', async ({
  page,
  readPdf,
}) => {
  await openQuestion(page, 'Compare');
  await field(page, 'Peak rate').fill('2 Gbit/s');
  await page.getByText('Ranked on Office').waitFor();
  await field(page, 'Number of users').fill('800');
  await field(page, 'IPS').check();
  await field(page, 'Growth (% a year)').fill('25');
  const pdf = readPdf(await downloaded(page, 'Download PDF'));

  // The smallest figure of 5 Gbit/s or more, since a datasheet's range starts at 0.4 times its figure.
  const best = 'Fortinet FortiGate 120G (IPS)';
  const rows = page.getByRole('group', { name: 'Ranking' }).locator('tbody tr');
  await expect
    .poll(() => rows.first().innerText())
    .toMatch(/120G \(IPS\)\s+Fits\s+5.3 Gbit\/s.*38%.*20\d\d\s+Datasheet/s);
  for (const part of [
    'Devices for 2 Gbit/s with Firewall and IPS',
    `${best} fits`,
    '800 users',
    'At 25% a year',
    'Unknown',
  ]) {
    expect(pdf).toContain(part);
  }
  await page.getByRole('img', { name: 'The first devices on other mixes' }).waitFor();
  expect(await axeViolations(page)).toEqual([]);

  await field(page, 'TLS decryption').check();
  await field(page, 'Decrypted (%)').fill('50');
  await page.getByText('Decrypted: 50% of the bits.').waitFor();
  await field(page, 'TLS decryption').uncheck();
  await expect.poll(() => rows.first().innerText()).toContain(best);

  await page.getByRole('button', { name: best }).click();
  await expect.poll(() => capacity(page)).toBe('5.3 Gbit/s');
});
