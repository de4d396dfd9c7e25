/** A dissector that opens a UDP tunnel lists the same packets twice: as the tunnel, and as the flows inside it. */
import { when } from '../../notice';
import type { Notice } from '../../schema';
import { PROTOCOL } from '../flows/protocols';
import type { FlowRecord } from './flow';

/** VXLAN, Linux's VXLAN, Geneve and GTP-U, which Wireshark opens by default. */
const WIRESHARK_PORTS = new Set([4789, 8472, 6081, 2152]);
/** VXLAN and Geneve, under `decoder` in the suricata.yaml that Suricata ships. */
const SURICATA_PORTS = new Set([4789, 6081]);

type Ends = Pick<FlowRecord, 'protocol' | 'sourcePort' | 'destinationPort'>;

export function isOpenedByWireshark({ protocol, sourcePort, destinationPort }: Ends): boolean {
  return protocol === PROTOCOL.udp && (WIRESHARK_PORTS.has(sourcePort) || WIRESHARK_PORTS.has(destinationPort));
}

export function isOpenedBySuricata({ protocol, destinationPort }: Ends): boolean {
  return protocol === PROTOCOL.udp && SURICATA_PORTS.has(destinationPort);
}

/** Each packet of an opened tunnel is in an inner flow too, unless it is not IP. */
export function tunnelWarnings(tunnelPackets: number, otherPackets: number): Notice[] {
  const lacksInnerFlows = tunnelPackets > 2 * otherPackets;
  return [
    ...when(
      tunnelPackets > 0 && !lacksInnerFlows,
      'duplicate-records',
      'The file lists both a tunnel and the flows inside it. Only those inside are priced.',
    ),
    ...when(
      lacksInnerFlows,
      'missing-records',
      'Tunnels are priced by the flows inside them, and the file lacks most of those, so the real load is higher. ' +
        'Import a capture instead.',
    ),
  ];
}
