/** The kinds of work that an IPS is charged for. Prediction, calibration and peaks all take them from here. */
import type { ClassCosts, Figure, IpsCosts } from '../devices/costs';
import { formatBytes } from '../format';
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

type Cost = ClassCosts['perFlowSeconds'];

/** Those of our terms that a class of a sheet holds. */
export function furtherTerms(costs: ClassCosts, rescan: Rescan | null): [IpsTerm, NonNullable<Cost>][] {
  const terms: [IpsTerm, Cost][] = [
    [PER_FLOW, costs.perFlowSeconds],
    [PER_BYTE, costs.perByteSeconds],
    ...costs.depthSteps.flatMap(({ depthBytes, perPacketSeconds, perByteSeconds }): [IpsTerm, Cost][] => [
      [within(depthBytes, DATA), perPacketSeconds],
      [within(depthBytes, PER_BYTE), perByteSeconds],
    ]),
    [rescanned(rescan ?? DEFAULT_RESCAN), costs.perRescannedByteSeconds],
  ];
  return terms.flatMap(([term, cost]) => (cost && cost.value > 0 ? [[term, cost]] : []));
}

/** 1 − Σ w², where w is each class's share of the time: 0 for one class alone. The mix factor multiplies it. */
export function interleaving(secondsByClass: readonly number[]): number {
  const total = secondsByClass.reduce((sum, seconds) => sum + seconds, 0);
  return total > 0 ? Math.max(0, 1 - secondsByClass.reduce((sum, seconds) => sum + (seconds / total) ** 2, 0)) : 0;
}
