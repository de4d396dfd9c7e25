import { expect, test as base } from 'vitest';
import { axeViolations, browserFixtures, field, openQuestion, pick } from '../../fixtures/testing/browser';

const test = base.extend(browserFixtures);

test('a user puts an IPS behind the firewall, and sends it less until the bottleneck moves', async ({ page }) => {
  await openQuestion(page, 'Chain');
  await page.getByText('Choose the other device').waitFor();
  await pick(page, 'The other device', 'Snort 2.9.1');
  await page.getByText(/^Snort 2.9.1.* What binds there: Processing/).waitFor();

  await field(page, 'Traffic to the other device (%)').fill('0');
  await page.getByText('Must be at least 0.1%.').waitFor();
  await field(page, 'Traffic to the other device (%)').fill('1');
  await field(page, 'Peak rate').fill('200 Mbit/s');
  await page.getByText(/^SonicWall E5500. What binds there/).waitFor();
  await page.getByRole('group', { name: 'Capacity of the chain' }).getByText('879 Mbit/s').waitFor();
  await page.getByRole('group', { name: 'Verdict' }).getByText('Fits').waitFor();
  expect(await axeViolations(page)).toEqual([]);
});

test('a user tunes the IPS behind the firewall', async ({ page }) => {
  await openQuestion(page, 'Chain');
  await pick(page, 'The other device', 'Snort 2.9.1');
  await field(page, 'Instances').fill('0');
  await page.getByText('Must be at least 1').waitFor();
  await field(page, 'Instances').fill('4');
  await page.getByRole('cell', { name: 'IPS instances: 4.' }).waitFor();
  expect(await axeViolations(page)).toEqual([]);
});
