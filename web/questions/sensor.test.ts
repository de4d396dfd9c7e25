import { expect, test as base } from 'vitest';
import {
  axeViolations,
  browserFixtures,
  downloaded,
  dropFile,
  field,
  openQuestion,
  press,
} from '../../fixtures/testing/browser';

const test = base.extend(browserFixtures);

test('a user tries a platform of the paper, then fills in the template for a sensor of their own', async ({ page }) => {
  await openQuestion(page, 'Sensor rules');
  await field(page, 'Payload rules').fill('1000');
  await page.getByRole('group', { name: 'Verdict' }).getByText('Does not fit').waitFor();
  await field(page, 'Sensor').selectOption('Pentium III 600');
  await page.getByRole('group', { name: 'Header rules it sustains' }).getByText('Unknown').waitFor();

  await page.getByText('Use a sensor of your own').click();
  const template = String(await downloaded(page, 'Download a template'));
  const zone = page.locator('.drop-zone', { hasText: 'measurements' });
  await dropFile(zone, 'mine.csv', template);
  await page.getByText('mine.csv, row 2, column "max_header_rules"').waitFor();
  await dropFile(zone, 'mine.csv', template.replaceAll(',,', ',9000,2000'));
  await field(page, 'Peak rate').fill('300 Mbit/s');
  await page.getByRole('group', { name: 'Verdict' }).getByText('Fits').waitFor();
  expect(await axeViolations(page)).toEqual([]);

  await field(page, 'Sensor').selectOption('Pentium III 600');
  await press(page, 'Undo');
  await page.reload();
  await page.getByText('My sensor. From a user, unverified.').waitFor();
});
