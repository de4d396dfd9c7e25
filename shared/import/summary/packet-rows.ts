/** Follows the rows of a packet table into sessions, as if they were a capture. */
import { formatCount, formatNumber } from '../../base/format';
import type { Transport } from '../../traffic/classes';
import { ETHERNET_HEADER_BYTES } from '../../traffic/framing';
import type { Observed, Profile } from '../../traffic/profile';
import { Packet } from '../capture/packet';
import { PacketCounter } from '../capture/packet-counter';
import { profileOf } from '../flows/assemble';
import { classByPort } from '../flows/flow-classes';
import { PORTLESS_BIT } from '../flows/flow-key';
import { NO_ROW } from '../flows/flow-table';
import { PROTOCOL, TCP_FLAG } from '../flows/protocols';
import type { ImportSettings } from '../settings';
import type { RowFields } from '../text/delimited';
import { classByApplication } from './flow';
import { isOffloaded, TCP_SLACK_BYTES, usualHeaderBytes } from './packet-sizes';
import { IN_SEQUENCE, isRelative, PacketClock } from './sequence';
import { isOpenedByWireshark } from './udp-tunnels';

export interface IpRow {
  protocol: number;
  source: string;
  destination: string;
  /** `null` where the row shows none, as for a later fragment. */
  ports: [source: number, destination: number] | null;
  /** What tells sessions of one address pair apart, where that is not the ports. */
  sessionId?: number;
  ipBytes: number | null;
  payloadBytes: number | null;
  /** Where they are unknown, a flow's first packet is taken to open it. */
  tcpFlags: number | null;
  /** Tells a repeated SYN from a new one. */
  tcpSequence: number;
  application: string | null;
}

function likelyIpBytes(frameBytes: number, mtuBytes: number): number {
  const bytes = Math.max(0, frameBytes - ETHERNET_HEADER_BYTES);
  return isOffloaded(bytes, mtuBytes) ? bytes : Math.min(bytes, mtuBytes);
}

function likelyPayloadBytes({ protocol, source }: IpRow, ipBytes: number): number {
  const bytes = ipBytes - usualHeaderBytes({ protocol, isIpv6: source.includes(':') });
  // A little beyond TCP's usual headers is padding or options.
  return bytes > (protocol === PROTOCOL.tcp ? TCP_SLACK_BYTES : 0) ? bytes : 0;
}

export class PacketRows {
  /** The fields of a TCP bucket that some row left to an estimate. */
  readonly assumed = new Set<string>();
  readonly clock = new PacketClock();
  private readonly counter: PacketCounter;
  private readonly packet = new Packet();
  /** Another object in each file, and after each header within one. */
  private headers: readonly string[] = [];
  private firstSeconds = NaN;

  constructor(private readonly settings: ImportSettings) {
    this.counter = new PacketCounter(settings);
  }

  get packets(): number {
    return this.counter.packets;
  }

  /** Whether these two hosts have had a TCP session that is told by its address pair alone. */
  hasTcpPair(source: string, destination: string): boolean {
    this.packet.key.setText(PROTOCOL.tcp, source, destination, 0, 0);
    return this.counter.tracker.table.find(this.packet.key) !== NO_ROW;
  }

  /** @param ip `null` for a frame that is not IP. */
  add(
    { file, headers }: Pick<RowFields<string>, 'file' | 'headers'>,
    time: number,
    frameBytes: number,
    ip: IpRow | null,
  ): void {
    const { packet, counter, clock } = this;
    if (headers !== this.headers) clock.allowRestart();
    this.headers = headers;
    const seconds = isRelative(file, time) ? clock.secondsOf(time) : time;
    if (Number.isNaN(this.firstSeconds)) this.firstSeconds = seconds;
    packet.seconds = Math.round((seconds - this.firstSeconds) * 1e6) / 1e6;
    packet.wireBytes = frameBytes;
    counter.countFrame(packet);
    if (!ip) {
      counter.nonIpPackets += 1;
      return;
    }
    this.fill(ip, ip.ipBytes || likelyIpBytes(frameBytes, this.settings.mtuBytes));
    const row = counter.countIp(packet);
    const byPort = classByPort(packet.protocol, packet.sourcePort, packet.destinationPort);
    const named = classByApplication(ip.application, byPort);
    // A tunnel's row bears the name of what is inside it.
    if (named !== byPort && !isOpenedByWireshark(packet)) counter.tracker.reclassify(row, named);
  }

  /** @param unknown The counts that this table cannot give. */
  finish(name: string, description: string, unknown: readonly (keyof Observed)[]): Profile {
    const findings = this.counter.finish();
    const { tcp, udp, other } = this.counter.tracker.ledger.counts;
    const { packets, durationSeconds } = findings.observed;
    const observed = {
      ...findings.observed,
      tcpFlows: tcp.conversations,
      udpFlows: udp.conversations,
      otherFlows: other.conversations,
    };
    const span = durationSeconds ? ` over ${formatNumber(durationSeconds)} s` : '';
    return profileOf(name, this.settings, {
      ...findings,
      warnings: [...(this.clock.hasRestarted ? [IN_SEQUENCE] : []), ...findings.warnings],
      source: `${description} of ${formatCount(packets ?? 0, 'packet')}${span}, read with the "${this.settings.timeouts}" session timeouts.`,
      origin: this.assumed.size > 0 ? 'derived' : 'measured',
      assumed: (transport: Transport) =>
        transport === 'tcp' ? [...this.assumed] : [...this.assumed].filter((field) => field === 'firstPackets'),
      observed: { ...observed, ...Object.fromEntries(unknown.map((field) => [field, null])) },
    });
  }

  private fill(ip: IpRow, ipBytes: number): void {
    const { packet } = this;
    const { protocol, source, destination, ports, sessionId } = ip;
    const isTcp = protocol === PROTOCOL.tcp;
    [packet.sourcePort, packet.destinationPort] = ports ?? [0, 0];
    packet.protocol = protocol;
    packet.hasTransportHeader = ports !== null || sessionId !== undefined;
    const kind = packet.hasTransportHeader ? protocol : protocol | PORTLESS_BIT;
    packet.key.setText(kind, source, destination, sessionId ?? packet.sourcePort, sessionId ?? packet.destinationPort);
    packet.ipBytes = ipBytes;
    packet.payloadBytes = Math.min(ipBytes, ip.payloadBytes ?? likelyPayloadBytes(ip, ipBytes));
    packet.tcpSequence = ip.tcpSequence | 0;
    packet.tcpFlags = 0;
    if (!isTcp || !packet.hasTransportHeader) return;
    const isNew = (): boolean => this.counter.tracker.table.find(packet.key) === NO_ROW;
    packet.tcpFlags = ip.tcpFlags ?? (isNew() ? TCP_FLAG.syn : TCP_FLAG.ack);
    if (ip.tcpFlags === null) this.assumed.add('firstPackets');
    if (ip.payloadBytes === null)
      for (const field of ['controlPackets', 'dataPackets', 'payloadBytes']) this.assumed.add(field);
  }
}
