import { expect, test as base } from 'vitest';
import { browserFixtures, capacity, field, go, pick, press } from '../../fixtures/testing/browser';

const test = base.extend(browserFixtures);

test('a scaled sheet takes its limits, warning, traffic and rules into the planner', async ({ page }) => {
  await go(page, 'Calibrate');
  await page.getByRole('tab', { name: 'Scale to your box' }).click();
  await pick(page, 'Similar device', 'FortiGate 60F (Firewall)');
  await pick(page, 'Traffic that your box carried', 'Office');
  await field(page, 'Reading 1 rate').fill('700 Mbit/s');
  await field(page, 'Reading 1 CPU load').fill('1');
  await field(page, 'Firewall rules').fill('300');
  await page.reload();
  await page.getByRole('tab', { name: 'Scale to your box' }).click();
  await press(page, 'Scale the sheet');
  await press(page, 'Open in the planner');
  expect(await capacity(page)).toContain('5.25 Gbit/s');
  await page.getByText('scaled from loads of at most 1%').first().waitFor();
  expect(await field(page, 'Firewall rules').inputValue()).toBe('300');
});
