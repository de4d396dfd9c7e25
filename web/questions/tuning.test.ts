import { expect, test as base } from 'vitest';
import { axeViolations, browserFixtures, capacity, field, openQuestion, press } from '../../fixtures/testing/browser';

const test = base.extend(browserFixtures);

test('an overloaded IPS is tuned until it fits', async ({ page }) => {
  await page.goto(new URL('/?device=snort-2.9.1&traffic=wikipedia-1', page.url()).href);
  await field(page, 'Peak rate').fill('100 Mbit/s');
  await page.getByRole('link', { name: 'See what would make it fit' }).click();
  await page.getByRole('link', { name: 'Size the cluster' }).waitFor();
  expect(await axeViolations(page)).toEqual([]);

  await press(page, 'Apply Run 2 instances');
  await expect.poll(() => page.getByRole('group', { name: 'Verdict' }).textContent()).toMatch(/^Fits/);
  expect(await field(page, 'Instances').inputValue()).toBe('2');

  await page.getByText('Bypass trusted traffic').click();
  await field(page, 'Bypass http_text (%)').fill('25');
  await expect.poll(() => page.getByRole('group', { name: 'Left uninspected' }).textContent()).toContain('25.0%');
  await field(page, 'Bypass http_text (%)').fill('');

  await field(page, 'IPS rules').fill('many');
  await page.getByRole('link', { name: 'Tune an IPS (has a fault)' }).waitFor();
  await field(page, 'IPS rules').fill('');

  await openQuestion(page, 'One device');
  await page.getByText('IPS instances: 2.').waitFor();
  expect(await capacity(page)).toBe('207 Mbit/s');
});
