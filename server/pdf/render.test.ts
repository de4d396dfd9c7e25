import { expect, test } from 'vitest';
import { device, preset, profileOf } from '../../fixtures/testing/documents';
import { pdfText } from '../../fixtures/testing/program';
import type { Sheet } from '../../shared/devices/sheet';
import { predict } from '../../shared/model/predict';
import { predictionExport } from '../../shared/report/export';
import type { Profile } from '../../shared/traffic/profile';
import { renderPdf } from './render';

const render = (sheet: Sheet, profile: Profile) =>
  renderPdf(
    predictionExport({
      sheet,
      profile,
      prediction: predict(sheet, profile, { demandBitsPerSecond: 500e6 }),
    }).document(),
  );

test('the report has the answer, the inputs and their sources as text, and no bitmap', async (context) => {
  const pdf = await render(device('sonicwall-e5500'), preset('tp1'));
  expect(pdf.includes('/Subtype /Image')).toBe(false);
  const text = pdfText(context, pdf);
  for (const part of [
    'SonicWall E5500',
    '879 Mbit/s',
    '3.9 Gbit/s',
    'Fits',
    '30,000/s',
    'bulk_udp',
    'Beyene 2014, section 2.6.1',
  ]) {
    expect(text).toContain(part);
  }
  // Only the capacity chart says this, so its labels are text too.
  expect(text).toContain('Likely range');
  expect(text).toMatch(/time goes.*UDP first packets 0\.9%.*The equation/);
});

test("users' text stays text, and no character is lost", async (context) => {
  const profile = profileOf('class,transport,flow_share,flow_bytes', '</text>&<b>,tcp,1,5000', '网,udp,1,5000');
  const text = pdfText(
    context,
    await render({ ...device('snort-2.9.1'), vendor: 'Łódź Сеть', model: '防火' }, profile),
  );
  expect(text).toContain('Łódź Сеть [U+9632][U+706B]');
  expect(text).toContain('Unicode code points');
  expect(text).toMatch(/time goes.*<\/text>&<b> data.*\[U\+7F51\] data.*The equation/);
});

test('many classes with long names all reach the page', async (context) => {
  const rows = Array.from({ length: 60 }, (_, index) => `${'w'.repeat(120)} end${index}x,tcp,1,5000`);
  const text = pdfText(
    context,
    await render(device('snort-2.9.1'), profileOf('class,transport,flow_share,flow_bytes', ...rows)),
  );
  const mix = text.slice(text.indexOf('Traffic mix'), text.indexOf("The device's figures"));
  expect(mix.match(/end\d+x/g)).toHaveLength(60);
  expect(mix.match(/5 kB assumed/g)).toHaveLength(60);
});
