import { expect, test as base } from 'vitest';
import { axeViolations, browserFixtures, downloaded, field, openQuestion, press } from '../../fixtures/testing/browser';

const test = base.extend(browserFixtures);

test('a user finds the flood survived, sweeps the rules, and exports both', async ({ page }) => {
  await page.goto(new URL('/?device=sonicwall-e5500&traffic=tp1', page.url()).href);
  await openQuestion(page, 'What if');
  await field(page, 'Peak rate').fill('400 Mbit/s');
  const flood = page.getByRole('group', { name: 'SYN flood that it survives' });
  await expect.poll(() => flood.textContent()).toContain('While carrying 400 Mbit/s');

  await press(page, 'Add a chart');
  expect(await field(page, 'Input of sweep 2').textContent()).not.toContain('TLS');
  await field(page, 'Sweep 2 to (rules)').fill('2000');
  await page.getByText('Limited by: Processing (CPU) throughout. Each new session').waitFor();
  await field(page, 'Devices in the HA group').fill('3');
  await field(page, 'HA mode').selectOption('active-active');
  // Twice 879.06 Mbit/s.
  await page.getByText('Up to 1.76 Gbit/s').waitFor();
  expect(await axeViolations(page)).toEqual([]);
  expect(String(await downloaded(page, /CSV/))).toMatch(/,sweep,rules,,,2000,/);
});
