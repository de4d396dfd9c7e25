/** Finds the IP header behind a frame's link layer. The types are those of https://www.tcpdump.org/linktypes.html */
import { InputError } from '../../base/errors';
import type { Packet } from './packet';

export const NOT_IP = -1;

const LINK = {
  null: 0,
  ethernet: 1,
  rawLegacy: 12,
  rawOpenBsd: 14,
  raw: 101,
  loop: 108,
  linuxSll: 113,
  pflog: 117,
  ipv4: 228,
  ipv6: 229,
  nflog: 239,
  linuxSll2: 276,
} as const;

const ETHER_TYPE = {
  ipv4: 0x0800,
  ipv6: 0x86dd,
  vlan: 0x8100,
  providerVlan: 0x88a8,
  legacyProviderVlan: 0x9100,
  mpls: 0x8847,
  mplsMulticast: 0x8848,
  pppoeSession: 0x8864,
} as const;

const PPP = { ipv4: 0x0021, ipv6: 0x0057 } as const;

function afterMplsLabels({ view, end }: Packet, from: number): number {
  for (let offset = from; offset + 4 <= end; offset += 4) {
    const isBottomOfStack = (view.getUint8(offset + 2) & 1) === 1;
    if (isBottomOfStack) return offset + 4;
  }
  return NOT_IP;
}

function afterPppoe({ view, end }: Packet, offset: number): number {
  if (offset + 8 > end) return NOT_IP;
  const protocol = view.getUint16(offset + 6);
  return protocol === PPP.ipv4 || protocol === PPP.ipv6 ? offset + 8 : NOT_IP;
}

export function afterEtherType(packet: Packet, typeOffset: number, payloadOffset: number): number {
  for (let at = typeOffset, payload = payloadOffset; payload <= packet.end; at = payload + 2, payload += 4) {
    switch (packet.view.getUint16(at)) {
      case ETHER_TYPE.ipv4:
      case ETHER_TYPE.ipv6:
        return payload;
      case ETHER_TYPE.vlan:
      case ETHER_TYPE.providerVlan:
      case ETHER_TYPE.legacyProviderVlan:
        continue;
      case ETHER_TYPE.mpls:
      case ETHER_TYPE.mplsMulticast:
        return afterMplsLabels(packet, payload);
      case ETHER_TYPE.pppoeSession:
        return afterPppoe(packet, payload);
      default:
        return NOT_IP;
    }
  }
  return NOT_IP;
}

export function afterEthernet(packet: Packet, offset: number): number {
  return afterEtherType(packet, offset + 12, offset + 14);
}

/** The header gives its own length, which FreeBSD then pads to a multiple of 4. */
function afterPflog({ view, start, end }: Packet): number {
  return start < end ? start + ((view.getUint8(start) + 3) & ~3) : NOT_IP;
}

const NFLOG_PAYLOAD = 9;

/** Attributes are in the capturing host's byte order. Every type is below 256, so the first one shows that order. */
function afterNflog({ view, start, end }: Packet): number {
  const littleEndian = start + 8 <= end && view.getUint8(start + 6) !== 0;
  for (let at = start + 4; at + 4 <= end;) {
    const length = view.getUint16(at, littleEndian);
    if (length < 4) break;
    if (view.getUint16(at + 2, littleEndian) === NFLOG_PAYLOAD) return at + 4;
    at += (length + 3) & ~3;
  }
  return NOT_IP;
}

/** Where an IP header should start, or `NOT_IP`. The IP decoder checks what is really there. */
export function ipOffsetOf(packet: Packet): number {
  const { start } = packet;
  switch (packet.linkType) {
    case LINK.ethernet:
      return afterEthernet(packet, start);
    case LINK.linuxSll:
      return afterEtherType(packet, start + 14, start + 16);
    case LINK.linuxSll2:
      return afterEtherType(packet, start, start + 20);
    case LINK.raw:
    case LINK.rawLegacy:
    case LINK.rawOpenBsd:
    case LINK.ipv4:
    case LINK.ipv6:
      return start;
    case LINK.null:
    case LINK.loop:
      return start + 4;
    case LINK.pflog:
      return afterPflog(packet);
    case LINK.nflog:
      return afterNflog(packet);
    default:
      throw new InputError(
        `Link type ${packet.linkType} is not supported. Capture on an Ethernet, loopback, tunnel or "any" interface.`,
      );
  }
}
