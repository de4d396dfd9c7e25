/** Hides each figure of the catalogue's datasheets in turn, and words the results for docs/accuracy.md. */
import {
  hiddenTrials,
  knownTrials,
  misses,
  reasonForMiss,
  ROWS,
  type Trial,
} from '../../fixtures/testing/datasheet-trials';
import { cached, groupBy } from '../../shared/base/collections';
import { formatList, formatNumber, formatPercent } from '../../shared/base/format';
import { quantile } from '../../shared/base/statistics';
import { CLAIM_FIELDS, CLAIM_LABELS } from '../../shared/devices/claims';
import { DERIVED_LOW_FACTOR } from '../../shared/model/datasheet';
import { ratiosAmong } from '../../shared/model/missing-figures';
import { table } from './markdown';

export const RATIOS = ratiosAmong(ROWS);

const withoutVendor = cached((vendor: string) => ratiosAmong(ROWS.filter((row) => row.vendor !== vendor)));
const hidden = [
  ROWS.flatMap((row) => hiddenTrials(row, ratiosAmong(ROWS.filter((other) => other !== row)))),
  ROWS.flatMap((row) => hiddenTrials(row, withoutVendor(row.vendor))),
];

/** The ends of a range are often the figure itself, give or take rounding. */
const ROUNDING = 1e-4;

function resultRow(label: string, trials: readonly Trial[]): string[] {
  const outcomes = trials.flatMap(({ outcome }) => outcome ?? []);
  const predicted = `${formatNumber(outcomes.length)} of ${formatNumber(trials.length)}`;
  if (outcomes.length === 0) return [label, predicted, '', '', '', ''];
  const shareWith = (count: number): string => formatPercent(count / outcomes.length, 2);
  const below = outcomes.filter(({ low }) => low > 1 + ROUNDING).length;
  const above = outcomes.filter(({ high }) => high < 1 - ROUNDING).length;
  return [
    label,
    predicted,
    formatPercent(
      quantile(
        outcomes.map(({ estimate }) => Math.abs(estimate - 1)),
        0.5,
      ),
      2,
    ),
    shareWith(outcomes.length - below - above),
    shareWith(below),
    formatNumber(
      quantile(
        outcomes.map(({ low, high }) => high / low),
        0.5,
      ),
      2,
    ),
  ];
}

function resultTable(trials: readonly Trial[]): string {
  const byField = groupBy(trials, ({ field }) => field);
  return table(
    ['Hidden figure', 'Predicted', 'Median error', 'Range holds', 'Below the range', 'Median width, times'],
    [
      resultRow('**All**', trials),
      ...CLAIM_FIELDS.filter((field) => byField.has(field)).map((field) =>
        resultRow(CLAIM_LABELS[field], byField.get(field) ?? []),
      ),
    ],
  );
}

const known = ROWS.flatMap((row) => knownTrials(row, RATIOS));
const missed = misses(known);
const missRows = [...groupBy(missed, (trial) => `${CLAIM_LABELS[trial.field]}\n${reasonForMiss(trial)}`)].map(
  ([key, trials]) => [
    ...key.split('\n'),
    formatList(
      trials.map(({ row, outcome }) => `${row.model} (${formatPercent(outcome?.estimate ?? 0, 2)})`),
      Infinity,
    ),
  ],
);

export const DATASHEET_SECTIONS = `## Datasheets: figures that were hidden

The catalogue has ${formatNumber(known.length)} figures of ${formatNumber(ROWS.length)} devices, which their vendors measured. Each is hidden in turn, and
[predicted](methodology/datasheets.md) on its own test traffic from the device's other figures. The ratios between figures, and their
spreads, are found without that device. Nothing is predicted where the rest would not show that the device has the feature, as with IPsec.

${resultTable(hidden[0] ?? [])}

The same with the device's whole vendor left out, as for a vendor that the catalogue lacks. Vendors differ much more than their own models
do, so these ranges are wider:

${resultTable(hidden[1] ?? [])}

**This tests one vendor's claim against its others, and not against the device.** Every range also allows for a device that carries
${DERIVED_LOW_FACTOR} times its claim, which no data here tests, and which alone makes it ${formatNumber(1 / DERIVED_LOW_FACTOR)} times wide. We chose which figure is estimated
from which with these results in view, so new datasheets may do somewhat worse.

## Datasheets: figures that are known

With nothing hidden, ${formatNumber(known.length - missed.length)} of the figures come back within 3%. The other ${formatNumber(missed.length)} come back lower:

${table(['Figure', 'Reason', 'Devices, and the share of the figure that they get'], missRows)}`;
