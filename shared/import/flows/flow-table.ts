/** Flows in an open-addressing table of typed arrays. A lookup allocates nothing. */
import { InputError } from '../../base/errors';
import { formatNumber } from '../../base/format';
import { LIMITS } from '../../base/limits';
import { FlowKey, hashWords } from './flow-key';

/**
 * A row is 80 bytes, which `ints` and `reals` both view: its key, two integers, and seven doubles from `FIRST_REAL` on.
 * What the last nine mean is up to the table's owner.
 */
export const INTS_PER_ROW = 20;
export const REALS_PER_ROW = 10;
export const FIRST_INT = 4;
export const FIRST_REAL = 3;
export const NO_ROW = -1;
export const PREFETCH_FLOWS = 256;

/** Ample, since untouched memory costs nothing and growing does. */
const INITIAL_ROWS = 1 << 17;
/** A slot holds row + 1 in its low bits, and the top of the row's hash above them, which spares most comparisons. */
const ROW_MASK = (1 << 23) - 1;

export class FlowTable {
  /** Rows are numbered from 0 without gaps. */
  rows = 0;
  ints = new Int32Array(INITIAL_ROWS * INTS_PER_ROW);
  reals = new Float64Array(this.ints.buffer);
  private capacity = INITIAL_ROWS;
  /** 0 where free. Never more than half full. */
  private slots = new Int32Array(2 * INITIAL_ROWS);
  /** Keeps a crafted file from piling its flows into one slot. Results do not depend on it. */
  private readonly seed = (Math.random() * 2 ** 30) | 0;
  private readonly fetched = new Int32Array(PREFETCH_FLOWS);
  private readonly rowKey = new FlowKey();

  constructor(
    private readonly advice: string,
    private readonly limit: number = LIMITS.openFlows,
  ) {}

  /** Whether the next row would double the table. */
  get isFull(): boolean {
    return this.rows === this.capacity;
  }

  find({ kind, ports, first, second }: FlowKey): number {
    return this.findWords(kind, ports, first, second);
  }

  findWords(kind: number, ports: number, first: number, second: number): number {
    const { ints, slots } = this;
    const hash = hashWords(this.seed, kind, ports, first, second);
    const mask = slots.length - 1;
    for (let slot = hash & mask, entry; (entry = slots[slot]!) !== 0; slot = (slot + 1) & mask) {
      if (((entry ^ hash) & ~ROW_MASK) !== 0) continue;
      const row = (entry & ROW_MASK) - 1;
      const base = row * INTS_PER_ROW;
      const difference =
        (ints[base]! ^ kind) | (ints[base + 1]! ^ ports) | (ints[base + 2]! ^ first) | (ints[base + 3]! ^ second);
      if (difference === 0) return row;
    }
    return NO_ROW;
  }

  /**
   * Draws some flows' slots and rows into the processor's cache. Each step is a loop of its own, because loads that do
   * not depend on each other overlap, where one lookup after another would wait for memory twice each.
   * @param keys A key's four words every `stride` integers, for at most `PREFETCH_FLOWS` flows.
   */
  prefetch(keys: Int32Array, stride: number, count: number): void {
    const { ints, slots, seed, fetched } = this;
    const mask = slots.length - 1;
    for (let flow = 0, at = 0; flow < count; flow++, at += stride) {
      fetched[flow] = hashWords(seed, keys[at]!, keys[at + 1]!, keys[at + 2]!, keys[at + 3]!) & mask;
    }
    for (let flow = 0; flow < count; flow++) fetched[flow] = slots[fetched[flow]!]!;
    for (let flow = 0; flow < count; flow++) {
      const end = (fetched[flow]! & ROW_MASK) * INTS_PER_ROW;
      if (end > 0) fetched[flow] = ints[end - INTS_PER_ROW]! ^ ints[end - 1]!;
    }
  }

  /** The key must be absent. The row's other fields are the caller's to set. */
  add(key: FlowKey): number {
    if (this.rows === this.capacity) this.grow();
    const { ints } = this;
    const row = this.rows++;
    const base = row * INTS_PER_ROW;
    ints[base] = key.kind;
    ints[base + 1] = key.ports;
    ints[base + 2] = key.first;
    ints[base + 3] = key.second;
    this.place(row, key);
    return row;
  }

  protocolOf(row: number): number {
    return this.ints[row * INTS_PER_ROW]! & 0xff;
  }

  /** Good until the next call. */
  keyOf(row: number): FlowKey {
    const { ints, rowKey } = this;
    const base = row * INTS_PER_ROW;
    rowKey.kind = ints[base]!;
    rowKey.ports = ints[base + 1]!;
    rowKey.first = ints[base + 2]!;
    rowKey.second = ints[base + 3]!;
    return rowKey;
  }

  /** Drops the rows that `keep` refuses, and closes the gaps. It sees each row before that moves. */
  retain(keep: (row: number) => boolean): void {
    const { ints } = this;
    let kept = 0;
    for (let row = 0; row < this.rows; row++) {
      if (!keep(row)) continue;
      if (kept < row) {
        for (let at = 0; at < INTS_PER_ROW; at++) ints[kept * INTS_PER_ROW + at] = ints[row * INTS_PER_ROW + at]!;
      }
      kept += 1;
    }
    this.rows = kept;
    this.refusePastLimit();
    // With little room won, the next sweep would come too soon.
    if (kept > 0.75 * this.capacity && this.capacity < this.limit) this.grow();
    else this.index(this.slots.fill(0));
  }

  private refusePastLimit(): void {
    if (this.rows <= this.limit) return;
    throw new InputError(
      `More than ${formatNumber(this.limit)} flows are open at once, which is the limit. ${this.advice}`,
    );
  }

  private grow(): void {
    this.refusePastLimit();
    this.capacity *= 2;
    const ints = new Int32Array(this.capacity * INTS_PER_ROW);
    ints.set(this.ints);
    this.ints = ints;
    this.reals = new Float64Array(ints.buffer);
    this.index(new Int32Array(2 * this.capacity));
  }

  private index(emptySlots: Int32Array<ArrayBuffer>): void {
    this.slots = emptySlots;
    for (let row = 0; row < this.rows; row++) this.place(row, this.keyOf(row));
  }

  private place(row: number, key: FlowKey): void {
    const { slots } = this;
    const hash = key.hash(this.seed);
    const mask = slots.length - 1;
    let slot = hash & mask;
    while (slots[slot] !== 0) slot = (slot + 1) & mask;
    slots[slot] = (hash & ~ROW_MASK) | (row + 1);
  }
}
