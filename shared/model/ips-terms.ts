/** The kinds of work that an IPS is charged for. Prediction, calibration and peaks all take them from here. */
import { keysOf } from '../base/collections';
import { formatBytes } from '../base/format';
import type { ClassCosts, Figure, IpsCosts } from '../devices/costs';
import type { Bucket } from '../traffic/profile';
import type { Charge } from './engine';

export type FlowWork = Pick<Bucket, 'firstPackets' | 'controlPackets' | 'dataPackets' | 'payloadBytes' | 'midStream'>;
export type Rescan = NonNullable<IpsCosts['rescan']>;

export interface IpsTerm<Flow = FlowWork> extends Pick<Charge, 'term' | 'label' | 'unit'> {
  depthBytes?: number;
  /** In one flow. */
  quantity: (flow: Flow) => number;
}

export type UnitCost = Pick<Figure, 'value' | 'origin'>;
export type UnitCosts = [IpsTerm<Bucket>, UnitCost][];

export const CONTROL: IpsTerm = {
  term: 'control',
  label: 'control packets',
  unit: 'packets',
  quantity: (flow) => flow.controlPackets,
};
export const DATA: IpsTerm = {
  term: 'data',
  label: 'data packets',
  unit: 'packets',
  quantity: (flow) => flow.dataPackets,
};
export const REASSEMBLY: IpsTerm = { ...DATA, term: 'reassembly', label: 'reassembly' };

// The rest are ours.
export const PER_FLOW: IpsTerm = {
  term: 'flow',
  label: 'new flows',
  unit: 'flows',
  quantity: (flow) => flow.firstPackets,
};
export const PER_BYTE: IpsTerm = {
  term: 'byte',
  label: 'payload bytes',
  unit: 'bytes',
  quantity: (flow) => flow.payloadBytes,
};

/** A flow joined mid-stream lies beyond every depth. */
export function shareWithin(depthBytes: number, { payloadBytes, midStream }: FlowWork): number {
  return midStream ? 0 : Math.min(1, depthBytes / payloadBytes);
}

/** A term that applies only to the first bytes of a flow. */
export function within(depthBytes: number, { label, unit, quantity }: IpsTerm): IpsTerm {
  return {
    term: unit === 'bytes' ? 'depth-byte' : 'depth-packet',
    label: `${label} in the first ${formatBytes(depthBytes)}`,
    unit,
    depthBytes,
    quantity: (flow) => quantity(flow) * shareWithin(depthBytes, flow),
  };
}

/** With each packet, an engine scans an HTTP body again: all of it up to the minimal size, and then a window of it. */
export function rescanned({ bodyLimitBytes, minimalInspectBytes: minimal, windowBytes }: Rescan): IpsTerm {
  return {
    term: 'rescan',
    label: 'rescanned bytes',
    unit: 'bytes',
    quantity({ dataPackets, payloadBytes, midStream }) {
      if (midStream || payloadBytes === 0) return 0;
      const body = Math.min(payloadBytes, bodyLimitBytes);
      const area = body <= minimal ? body ** 2 / 2 : minimal ** 2 / 2 + windowBytes * (body - minimal);
      return (dataPackets * area) / payloadBytes;
    },
  };
}

/** Suricata's defaults: its HTTP body limit and its stream depth, and how it inspects a body. */
export const DEFAULT_DEPTHS_BYTES = [100 * 1024, 1024 * 1024];
export const DEFAULT_RESCAN: Rescan = {
  bodyLimitBytes: 100 * 1024,
  minimalInspectBytes: 40 * 1024,
  windowBytes: 16 * 1024,
};

function depthTerms(depthBytes: number): Record<'packets' | 'bytes', IpsTerm> {
  return { packets: within(depthBytes, DATA), bytes: within(depthBytes, PER_BYTE) };
}

// Nearly every sheet has the defaults. Sharing their terms lets a mix's quantities be summed once for all devices.
const DEFAULT_DEPTH_TERMS = new Map(DEFAULT_DEPTHS_BYTES.map((depthBytes) => [depthBytes, depthTerms(depthBytes)]));
const DEFAULT_RESCANNED = rescanned(DEFAULT_RESCAN);
const RESCAN_FIELDS = keysOf(DEFAULT_RESCAN);

function rescanTerm(rescan: Rescan | null): IpsTerm {
  const isDefault = !rescan || RESCAN_FIELDS.every((field) => rescan[field] === DEFAULT_RESCAN[field]);
  return isDefault ? DEFAULT_RESCANNED : rescanned(rescan);
}

/** Those of our terms that a class of a sheet holds. */
export function furtherTerms(costs: ClassCosts, rescan: Rescan | null): [IpsTerm, Figure][] {
  const terms: [IpsTerm, Figure][] = [];
  const add = (term: IpsTerm, cost: Figure | null): void => {
    if (cost && cost.value > 0) terms.push([term, cost]);
  };
  add(PER_FLOW, costs.perFlowSeconds);
  add(PER_BYTE, costs.perByteSeconds);
  for (const { depthBytes, perPacketSeconds, perByteSeconds } of costs.depthSteps) {
    const { packets, bytes } = DEFAULT_DEPTH_TERMS.get(depthBytes) ?? depthTerms(depthBytes);
    add(packets, perPacketSeconds);
    add(bytes, perByteSeconds);
  }
  add(rescanTerm(rescan), costs.perRescannedByteSeconds);
  return terms;
}

/** 1 − Σ w², where w is each class's share of the time: 0 for one class alone. The mix factor multiplies it. */
export function interleaving(secondsByClass: readonly number[]): number {
  let total = 0;
  let squares = 0;
  for (const seconds of secondsByClass) {
    total += seconds;
    squares += seconds ** 2;
  }
  return squares > 0 ? Math.max(0, 1 - squares / total ** 2) : 0;
}
