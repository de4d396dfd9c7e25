/**
 * Sums finished sessions by a symmetric hash, as a cluster's traffic splitter would spread them. There are so many
 * buckets that a heavy one is, near enough, a single flow or address pair.
 */
import { groupBy } from '../../base/collections';
import { LIMITS } from '../../base/limits';
import type { HashBuckets, HashedWork } from '../../traffic/slices';
import { hashWords, mixHash, type FlowKey } from './flow-key';
import { FLOW_CLASSES } from './protocols';
import { byWorkField, WORK, WORK_FIELDS, type Session } from './session';

const BUCKET_BITS = 14;
const BUCKETS = 1 << BUCKET_BITS;
/**
 * A bucket holds its work, then these. `largest` packs the bytes and the class of its largest session in one number.
 */
const SUM = { flows: WORK_FIELDS, largest: WORK_FIELDS + 1 } as const;
const SUMS_PER_BUCKET = 8;
/** A device may run out of any of these, so a bucket can be heavy in any of them. */
const LOADS = [SUM.flows, WORK.controlPackets, WORK.dataPackets, WORK.frameBytes];
/** Fixed, so that a file always gives the same profile. */
const SEED = 2003;

const rounded = (value: number): number => (Number.isInteger(value) ? value : Number(value.toPrecision(7)));

class Buckets {
  private readonly sums = new Float64Array(BUCKETS * SUMS_PER_BUCKET);
  /** Where each bucket that holds anything starts in `sums`. */
  private readonly used: number[] = [];

  add(hash: number, { work, flows, classId }: Session): void {
    const { sums } = this;
    const base = (mixHash(hash, SEED) >>> (32 - BUCKET_BITS)) * SUMS_PER_BUCKET;
    if (sums[base + SUM.flows] === 0) this.used.push(base);
    for (let field = 0; field < WORK_FIELDS; field++) sums[base + field]! += work[field]!;
    sums[base + SUM.flows]! += flows;
    const packed = Math.floor(work[WORK.frameBytes]!) * FLOW_CLASSES.length + classId;
    if (packed > sums[base + SUM.largest]!) sums[base + SUM.largest] = packed;
  }

  summary(): HashedWork | null {
    if (this.used.length === 0) return null;
    const listed = new Set(this.heaviest());
    const byClass = groupBy([...listed], (base) => this.sums[base + SUM.largest]! % FLOW_CLASSES.length);
    const heaviest = [...byClass].map(([classId, bases]) => {
      const column = (field: number): number[] => bases.map((base) => rounded(this.sums[base + field]!));
      const work = byWorkField(column);
      return { ...FLOW_CLASSES[classId]!, flows: column(SUM.flows), work };
    });
    return { heaviest, rest: this.restOf(this.used.filter((base) => !listed.has(base))) };
  }

  private moments(bases: readonly number[], field: number): { total: number; squares: number } {
    const { sums } = this;
    let total = 0;
    let squares = 0;
    for (let at = 0; at < bases.length; at++) {
      const value = sums[bases[at]! + field]!;
      total += value;
      squares += value * value;
    }
    return { total, squares };
  }

  /** The heaviest buckets, each weighed by its largest share of any load. */
  private heaviest(): number[] {
    const { sums, used } = this;
    const totals = LOADS.map((field) => this.moments(used, field).total || 1);
    const best: { base: number; weight: number }[] = [];
    for (let at = 0, least = 0; at < used.length; at++) {
      const base = used[at]!;
      let weight = 0;
      for (let load = 0; load < LOADS.length; load++)
        weight = Math.max(weight, sums[base + LOADS[load]!]! / totals[load]!);
      if (weight <= least) continue;
      best.splice(best.findLastIndex((entry) => entry.weight >= weight) + 1, 0, { base, weight });
      if (best.length > LIMITS.heaviestBuckets) least = best.pop()!.weight;
    }
    return best.map(({ base }) => base);
  }

  /**
   * Describes the other buckets as a number of equal flows. The variance of the buckets gives that number, however many
   * flows share a bucket.
   */
  private restOf(bases: readonly number[]): HashedWork['rest'] {
    if (bases.length === 0) return null;
    const counts = [SUM.flows, WORK.frameBytes].map((field) => {
      const { total, squares } = this.moments(bases, field);
      return total ** 2 / Math.max(squares - total ** 2 / (BUCKETS - LIMITS.heaviestBuckets), 1e-12 * total ** 2);
    });
    return {
      frameBytes: rounded(this.moments(bases, WORK.frameBytes).total),
      equalFlows: rounded(Math.min(...counts)),
    };
  }
}

export class HashTally {
  private readonly byAddressPair = new Buckets();
  private readonly byFiveTuple = new Buckets();

  add(session: Session, key: FlowKey): void {
    this.byAddressPair.add(hashWords(SEED, 0, 0, key.first, key.second), session);
    this.byFiveTuple.add(key.hash(SEED), session);
  }

  /** `null` where there was no session. */
  buckets(): HashBuckets | null {
    const [byAddressPair, byFiveTuple] = [this.byAddressPair.summary(), this.byFiveTuple.summary()];
    return byAddressPair && byFiveTuple && { byAddressPair, byFiveTuple };
  }
}
