/** Fits the catalogue's measured engines and the ratios between its datasheets' figures, and writes them and docs/accuracy.md. */
import { readFileSync, writeFileSync } from 'node:fs';
import { formatBitRate, formatPercent } from '../../shared/base/format';
import { quantile } from '../../shared/base/statistics';
import { MEASURED_DEVICES } from '../../shared/catalogue/measured-devices';
import { findBuiltIn } from '../../shared/catalogue/versions';
import { isSameSheet, sheetSchema, type Sheet } from '../../shared/devices/sheet';
import { calibrate } from '../../shared/questions/calibration';
import { DATASHEET_SECTIONS, RATIOS } from './datasheets';
import { measuredRuns, NFTABLES, SURICATA, type Engine } from './engines';
import { table } from './markdown';
import { leaveOut, trialOf, type Trial } from './trials';

const SHEETS = 'shared/catalogue/data/measured-devices.json';

const WAYS = ['datasheet', 'published', 'ours'] as const;
const WAY_LABELS = ['Datasheet figure', 'Published model', 'Ours'];

const HARD_RUNS: Record<string, string> = {
  x01: 'Lognormal flow sizes, in buckets',
  x02: 'Lognormal flow sizes, in buckets',
  x03: '**HTTP keep-alive**',
  x04: '**gzip bodies**',
  x05: 'Other HTML',
  x06: 'Other HTML',
  x07: 'Other HTML',
};

const percent = (share: number): string => formatPercent(share, 2);
const signed = (error: number): string => `${error < 0 ? '-' : '+'}${percent(Math.abs(error))}`;

function summaryRow(label: string, trials: readonly Trial[]): string[] {
  const errors = WAYS.map((way) =>
    [0.5, 1]
      .map((share) =>
        quantile(
          trials.map((trial) => Math.abs(trial[way] / trial.measured - 1)),
          share,
        ),
      )
      .map(percent)
      .join(' / '),
  );
  return [label, ...errors, `${trials.filter(({ isInInterval }) => isInInterval).length} of ${trials.length}`];
}

function runTable(trials: readonly Trial[], labels: Record<string, string> = {}): string {
  return table(
    ['Run', 'Measured', ...WAY_LABELS],
    trials.map((trial) => [
      [`\`${trial.run.name}\``, labels[trial.run.name] ?? ''].join(' '),
      formatBitRate(trial.measured),
      ...WAYS.map((way) => `${formatBitRate(trial[way])} (${signed(trial[way] / trial.measured - 1)})`),
    ]),
  );
}

function study(engine: Engine): { engine: Engine; sheet: Sheet; all: Trial[]; mixes: Trial[] } {
  const all = engine.measured.runs.map((run) => leaveOut(engine, run));
  const { sheet } = calibrate(engine.measured, engine.identity);
  return { engine, sheet, all, mixes: all.filter(({ run }) => engine.isMix(run)) };
}

const [nftables, suricata] = [study(NFTABLES), study(SURICATA)];
const studies = [nftables, suricata];
const hard = measuredRuns('suricata-hard').runs.map((run) => trialOf(run, suricata.sheet, SURICATA.measured));
const intervalOf = ({ accuracy }: Sheet): string =>
  accuracy ? `${signed(accuracy.lowFactor - 1)} to ${signed(accuracy.highFactor - 1)}` : 'unknown';

const rounded = (_: string, value: unknown): unknown => (typeof value === 'number' ? +value.toPrecision(7) : value);
// A released sheet never changes, so a fit that differs becomes the next version.
const refitted = studies.flatMap(({ engine: { id }, sheet }) => {
  const document = sheetSchema.parse(JSON.parse(JSON.stringify(sheet, rounded)));
  const newest = findBuiltIn(MEASURED_DEVICES, id);
  return newest && isSameSheet(newest.document, document) ? [] : { id, version: (newest?.version ?? 0) + 1, document };
});
if (refitted.length > 0)
  writeFileSync(SHEETS, JSON.stringify([...JSON.parse(readFileSync(SHEETS, 'utf8')), ...refitted]));

writeFileSync('shared/model/datasheet-ratios.json', JSON.stringify(RATIOS, rounded));

writeFileSync(
  'docs/accuracy.md',
  `# Accuracy

How far predictions fall from vendors' own figures, and from our measurements of two real engines. \`npm run accuracy\` writes this
page from the catalogue and the [measured runs](../fixtures/README.md#measurements).

${DATASHEET_SECTIONS}

## nftables and Suricata

Each run is left out in turn. The terms, the costs and the interval are found from the other runs, and the left-out
run's capacity is then predicted in three ways:

- **Datasheet figure:** the bit rate of the easiest of the other runs, as a datasheet would quote it.
- **Published model:** SyFi with the dissertation's effect of rules, or PreNIPS with its two packet costs fitted to the
  same runs. Least squares leans hopeful when a model fits this badly: fitted to single classes alone, in a separate
  test on ten mixes, PreNIPS erred by 29% / 42%.
- **Ours:** with the [further terms](methodology/ips.md#our-terms).

Errors are the median and the worst. "All runs" adds those of one class or packet type alone, which include the
smallest and largest flows: without them, the fit must extrapolate.

${table(
  ['Left out', ...WAY_LABELS, 'Inside our 90% interval'],
  studies.flatMap(({ sheet, all, mixes }) => [
    summaryRow(`${sheet.vendor}, mixes`, mixes),
    summaryRow(`${sheet.vendor}, all runs`, all),
  ]),
)}

The 90% interval is ${intervalOf(nftables.sheet)} for nftables and ${intervalOf(suricata.sheet)} for Suricata.

**These are errors in CPU time, on synthetic traffic, on one core.** Loss-free throughput is lower: on nftables the same
model missed it by 12% in the median and 35% at worst, mostly by being too hopeful. A sheet fitted to CPU time therefore
has the bottom of its range lowered by a further quarter.

## What we still miss

The Suricata sheet on runs that differ in kind from those that it was fitted to. The model sees packets and bytes, and
not how many requests share a connection or whether a body is compressed. Where much of your traffic is such HTTP, [calibrate](calibrating.md) on runs of it.

${runTable(hard, HARD_RUNS)}

${studies.map(({ sheet, mixes }) => `## ${sheet.vendor}, mix by mix\n\n${runTable(mixes)}`).join('\n\n')}
`,
);
