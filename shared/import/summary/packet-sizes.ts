/** What is taken of a packet's size where a summary does not show its headers. */
import { PROTOCOL } from '../flows/protocols';

/** The most that TCP's headers are taken to differ from the usual: its timestamp option. */
export const TCP_SLACK_BYTES = 12;

/** IP, and TCP with timestamps or UDP. */
export function usualHeaderBytes({ protocol, isIpv6 }: { protocol: number; isIpv6: boolean }): number {
  const transportBytes = protocol === PROTOCOL.udp ? 8 : 0;
  return (isIpv6 ? 40 : 20) + (protocol === PROTOCOL.tcp ? 32 : transportBytes);
}

/** A rounded count, a VLAN tag or another link header may lift a full packet a little above the MTU. The 5% is ours. */
export function isOffloaded(packetBytes: number, mtuBytes: number): boolean {
  return packetBytes > 1.05 * mtuBytes;
}
