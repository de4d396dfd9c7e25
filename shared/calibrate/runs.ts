/** Measured runs: known traffic, and the time that a device needs for it. */
import { sumBy } from '../base/collections';
import type { Notice } from '../base/schema';
import type { Transport } from '../traffic/classes';
import { mixOfRates, packetsOf, type Mix } from '../traffic/mix';
import type { Bucket } from '../traffic/profile';
import { mapWork, type Work } from '../traffic/work';

/** Flows of one class and about one size. A firewall's run has a part for each transport, as a single flow. */
export interface RunPart {
  name: string;
  transport: Transport;
  flows: number;
  perFlow: Bucket;
  /** PreNIPS's three timers, where the engine was instrumented. */
  timers: { controlSeconds: number; dataSeconds: number; reassemblySeconds: number } | null;
}

export interface Run {
  name: string;
  rules: number | null;
  parts: RunPart[];
  /** Its CPU time, or how long it takes at the highest loss-free rate. */
  seconds: number;
}

export interface RunSet {
  engine: 'firewall' | 'ips';
  basis: 'cpu-time' | 'loss-free-rate';
  runs: Run[];
  warnings: Notice[];
}

export function partOf(name: string, transport: Transport, flows: number, total: Work): RunPart {
  const work = mapWork((field) => total[field] / flows);
  const perFlow = {
    ...work,
    share: 1,
    segmentBytes: null,
    durationSeconds: null,
    endings: null,
    midStream: false,
    assumed: [],
  };
  return { name, transport, flows, perFlow, timers: null };
}

export function packetsIn(parts: readonly RunPart[]): number {
  return sumBy(parts, ({ flows, perFlow }) => flows * packetsOf(perFlow));
}

export function bytesIn(parts: readonly RunPart[]): number {
  return sumBy(parts, ({ flows, perFlow }) => flows * perFlow.frameBytes);
}

export function mixOfRun({ parts }: Run): Mix {
  return mixOfRates(
    parts.map(({ name, transport, flows, perFlow }, index) => ({
      definition: {
        name,
        transport,
        share: flows,
        flowsPerSecond: null,
        origin: 'measured',
        typed: null,
        buckets: [perFlow],
      },
      index,
      flowShare: flows,
      buckets: [perFlow],
      perFlow,
    })),
  );
}
