/**
 * Everyday traffic for four kinds of site, for those who have no measurement. Every figure here is our assumption, set so
 * that TLS and QUIC carry most bytes and DNS opens many of the sessions.
 */
import { sumBy } from '../base/collections';
import type { Transport } from './classes';

export const SITE_KINDS = ['office', 'campus', 'data-centre', 'isp'] as const;
export type SiteKind = (typeof SITE_KINDS)[number];

export interface SiteFlow {
  name: string;
  transport: Transport;
  /** Of the flows. */
  share: number;
  packetsPerFlow: number;
  /** The mean layer 2 frame. */
  packetBytes: number;
  durationSeconds: number;
}

interface Site {
  label: string;
  /** What one of its users is. */
  user: string;
  /** Both directions, in the busiest minutes. */
  bitsPerSecondPerUser: number;
  /** The quieter direction of a full link, as a share of the busier. */
  returnShare: number;
  flows: SiteFlow[];
}

type Row = [name: string, transport: Transport, percent: number, packets: number, packetBytes: number, seconds: number];

function flows(...rows: Row[]): SiteFlow[] {
  return rows.map(([name, transport, percent, packetsPerFlow, packetBytes, durationSeconds]) => ({
    name,
    transport,
    share: percent / 100,
    packetsPerFlow,
    packetBytes,
    durationSeconds,
  }));
}

/** TLS stands twice in each: many short requests, and a few long transfers. */
export const SITES: Record<SiteKind, Site> = {
  office: {
    label: 'Office',
    user: 'user',
    bitsPerSecondPerUser: 1e6,
    returnShare: 0.25,
    flows: flows(
      ['tls', 'tcp', 40, 30, 420, 20],
      ['tls', 'tcp', 4, 1500, 950, 120],
      ['quic', 'udp', 14, 250, 900, 30],
      ['dns', 'udp', 35, 2, 130, 0.05],
      ['http_text', 'tcp', 3, 40, 700, 5],
      ['udp_bulk', 'udp', 0.2, 5000, 550, 120],
      ['other', 'tcp', 3.8, 20, 300, 10],
    ),
  },
  campus: {
    label: 'Campus',
    user: 'user',
    bitsPerSecondPerUser: 1.5e6,
    returnShare: 0.15,
    flows: flows(
      ['tls', 'tcp', 36, 30, 420, 20],
      ['tls', 'tcp', 4, 2500, 980, 150],
      ['quic', 'udp', 20, 450, 1000, 40],
      ['dns', 'udp', 32, 2, 130, 0.05],
      ['http_text', 'tcp', 2, 150, 900, 5],
      ['udp_bulk', 'udp', 2, 800, 500, 60],
      ['other', 'tcp', 4, 20, 300, 10],
    ),
  },
  'data-centre': {
    label: 'Data centre',
    user: 'server',
    bitsPerSecondPerUser: 20e6,
    returnShare: 0.5,
    flows: flows(
      ['tls', 'tcp', 60, 24, 450, 2],
      ['tls', 'tcp', 2, 2000, 980, 60],
      ['quic', 'udp', 6, 120, 900, 10],
      ['dns', 'udp', 15, 2, 130, 0.01],
      ['http_text', 'tcp', 8, 14, 450, 0.5],
      ['udp_bulk', 'udp', 2, 20, 250, 5],
      ['other', 'tcp', 7, 120, 500, 30],
    ),
  },
  isp: {
    label: 'ISP',
    user: 'subscriber',
    bitsPerSecondPerUser: 4e6,
    returnShare: 0.1,
    flows: flows(
      ['tls', 'tcp', 32, 30, 420, 20],
      ['tls', 'tcp', 4, 6000, 1000, 240],
      ['quic', 'udp', 20, 1000, 1100, 60],
      ['dns', 'udp', 28, 2, 130, 0.05],
      ['http_text', 'tcp', 2, 800, 980, 10],
      ['udp_bulk', 'udp', 8, 500, 600, 60],
      ['other', 'tcp', 6, 20, 300, 10],
    ),
  },
};

/** Of the mean flow. */
export function frameBytesOfMix(mix: readonly SiteFlow[]): number {
  return sumBy(mix, (flow) => flow.share * flow.packetsPerFlow * flow.packetBytes) / sumBy(mix, ({ share }) => share);
}

/** For a source that lists flows without their sizes: an office's flow of that class, or a few small packets. */
export function typicalFrameBytes(className: string): number {
  const alike = SITES.office.flows.filter(({ name }) => name === className);
  return alike.length > 0 ? frameBytesOfMix(alike) : 2000;
}
