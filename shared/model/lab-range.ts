/** How far off a lab report's costs may be on one mix, beyond their error on the report's own tests (ours). */
import { sumBy } from '../base/collections';
import { LAB_SEGMENT_BYTES } from '../traffic/typed-flow';
import type { ClassTime } from './prenips';
import { countedTerm } from './sheet-costs';
import { secondsOf } from './terms';

/** Traffic of a kind that the lab did not send may cost this many times more, or less. It is an assumption. */
export const UNTESTED_FACTOR = 1.5;
/** Flows whose transactions nobody counted may have one for each so many bytes: the middle size of RFC 9411's tests. */
export const LEAST_OBJECT_BYTES = 16_000;
/** However little the results tell, traffic costs at least this share of the estimate. */
const LEAST_SHARE = 0.1;

function secondsRange({ mixClass, costs, step, charges, workOf }: ClassTime): { least: number; most: number } {
  const { labTest, perFlowSeconds, perTransactionSeconds, dataSeconds, perByteSeconds } = costs;
  const seconds = secondsOf(charges);
  if (!labTest) return { least: seconds, most: seconds };
  const { margins, onlyTransactions } = labTest;
  const [flows = 0, transactions = 0, packets = 0, bytes = 0] = (['flow', 'transaction', 'data', 'byte'] as const).map(
    (id) => workOf(countedTerm(id)),
  );
  // The lab's packets were nearly all full, so a short one may cost as much as those, or only what its bytes do.
  const unfilledBytes = Math.max(0, packets * LAB_SEGMENT_BYTES - bytes);
  const margin =
    flows * margins.flowSeconds +
    transactions * margins.transactionSeconds +
    (bytes + unfilledBytes) * margins.byteSeconds;
  const isUncounted = mixClass.definition.transport === 'tcp' && mixClass.buckets.some((own) => !own.transactions);
  const further = isUncounted ? Math.max(0, bytes / LEAST_OBJECT_BYTES - transactions) : 0;
  const transactionSeconds = perTransactionSeconds?.value ?? (perFlowSeconds?.value ?? 0) / (onlyTransactions ?? 1);
  const least = seconds - margin - (unfilledBytes / LAB_SEGMENT_BYTES) * dataSeconds.value;
  const most = seconds + margin + unfilledBytes * (perByteSeconds?.value ?? 0) + further * transactionSeconds;
  const factor = step === 'own' ? 1 : UNTESTED_FACTOR;
  return { least: Math.max(LEAST_SHARE * seconds, least / factor), most: most * factor };
}

/** As multiples of the IPS's speed. */
export function labSpeedsOf(classes: readonly ClassTime[]): { low: number; high: number } {
  const seconds = sumBy(classes, ({ charges }) => secondsOf(charges));
  const ranges = classes.map(secondsRange);
  if (seconds === 0) return { low: 1, high: 1 };
  return { low: seconds / sumBy(ranges, ({ most }) => most), high: seconds / sumBy(ranges, ({ least }) => least) };
}
