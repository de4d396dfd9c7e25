/** How long a firewall keeps a silent session. docs/methodology/captures.md gives the source of each set. */

export interface Timeouts {
  tcpEstablishedSeconds: number;
  tcpHalfOpenSeconds: number;
  tcpClosedSeconds: number;
  udpSeconds: number;
  /** For a UDP flow that has been answered and has outlasted `UDP_STREAM_AFTER_SECONDS`. */
  udpStreamSeconds: number;
}

/** Linux connection tracking calls an answered UDP flow a stream after this long. */
export const UDP_STREAM_AFTER_SECONDS = 2;

export const TIMEOUT_NAMES = ['default', 'linux', 'pf', 'fortigate', 'panos', 'none'] as const;
export type TimeoutName = (typeof TIMEOUT_NAMES)[number];

function timeouts(seconds: { established: number; halfOpen: number; closed: number; udp: number }): Timeouts {
  return {
    tcpEstablishedSeconds: seconds.established,
    tcpHalfOpenSeconds: seconds.halfOpen,
    tcpClosedSeconds: seconds.closed,
    udpSeconds: seconds.udp,
    udpStreamSeconds: seconds.udp,
  };
}

export const TIMEOUTS: Record<TimeoutName, Timeouts> = {
  default: timeouts({ established: 600, halfOpen: 60, closed: 10, udp: 60 }),
  linux: { ...timeouts({ established: 432_000, halfOpen: 120, closed: 120, udp: 30 }), udpStreamSeconds: 120 },
  pf: timeouts({ established: 86_400, halfOpen: 120, closed: 90, udp: 60 }),
  fortigate: timeouts({ established: 3_600, halfOpen: 10, closed: 1, udp: 180 }),
  panos: timeouts({ established: 3_600, halfOpen: 10, closed: 15, udp: 30 }),
  none: timeouts({ established: Infinity, halfOpen: Infinity, closed: Infinity, udp: Infinity }),
};
