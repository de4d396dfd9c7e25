/** A flow summary as it is: what its records add up to, and what they leave out. */
import { InputError } from '../../base/errors';
import { formatBytes, formatPercent } from '../../base/format';
import { when } from '../../base/notice';
import type { Notice } from '../../base/schema';
import type { Transport } from '../../traffic/classes';
import type { Observed } from '../../traffic/profile';
import { durationOf, NOTHING_OBSERVED } from '../flows/assemble';
import { PROTOCOL, transportOf } from '../flows/protocols';
import { totalOf, type Flow, type FlowRecord } from './flow';
import { LogWindow } from './log-window';
import { refuseImpossiblePackets, refuseImpossibleTimes } from './plausibility';

/** A little IGMP and OSPF is in many exports. The bound is ours. */
const NOTABLE_UNKNOWN_SHARE = 0.1;

export class FileTotals {
  readonly window = new LogWindow();
  /** What the file's footers state, or 0. */
  readonly footer = { packets: 0, bytes: 0 };
  readonly rows: Record<Transport, number> = { tcp: 0, udp: 0, other: 0 };
  records = 0;
  /** NaN once a record has left its count out. */
  packets = 0;
  bytes = 0;
  hasTcpFlags = false;
  private hasDurations = false;
  private needsDurations = false;
  private hasPorts = false;
  private aggregates = 0;
  private unknownProtocols = 0;

  constructor(private readonly hasTimes: boolean) {}

  /** A flow of one packet takes no time, and Zeek logs no duration for it. */
  get lacksDurations(): boolean {
    return this.needsDurations && !this.hasDurations;
  }

  count(flow: Flow): void {
    this.records += 1;
    this.rows[transportOf(flow.protocol)] += 1;
    this.packets += totalOf(flow, 'packets') ?? NaN;
    this.bytes += totalOf(flow, 'bytes') ?? NaN;
    this.hasTcpFlags ||= flow.tcpFlags !== 0;
    this.hasDurations ||= !flow.lacksDuration;
    this.needsDurations ||= totalOf(flow, 'packets') !== 1;
    if (flow.protocol === PROTOCOL.reserved) this.unknownProtocols += 1;
    if (this.hasTimes) this.window.add(flow);
  }

  noteEnds({ protocol, source, destination, sourcePort, destinationPort }: FlowRecord): void {
    this.hasPorts ||= sourcePort > 0 && destinationPort > 0;
    if (protocol === 0 || (source === '0.0.0.0' && destination === '0.0.0.0')) this.aggregates += 1;
  }

  refuseNonsense(isLog: boolean): void {
    refuseImpossibleTimes(this.window, isLog);
    refuseImpossiblePackets(this.packets, this.bytes);
    if (this.aggregates <= this.records / 2) return;
    throw new InputError(
      'These flows have no protocol or no addresses, so they are aggregated and do not show sessions. Export them as they were recorded.',
    );
  }

  /** @param flows Where they are not one to a row. */
  observed(flows = this.rows): Observed {
    const { tcp, udp, other } = flows;
    return {
      ...NOTHING_OBSERVED,
      records: this.records,
      packets: Number.isNaN(this.packets) ? null : this.packets,
      bytes: Number.isNaN(this.bytes) ? null : this.bytes,
      durationSeconds: durationOf(this.window.whole),
      tcpFlows: tcp,
      udpFlows: udp,
      otherFlows: other,
    };
  }

  warnings(isOneWay: boolean): Notice[] {
    const { packets, bytes, footer, rows } = this;
    return [
      ...when(
        Number.isNaN(packets) && !Number.isNaN(bytes),
        'no-packet-counts',
        'The records count no packets, so those are estimated from the bytes.',
      ),
      ...when(
        isOneWay && !this.hasPorts && rows.tcp + rows.udp > 0,
        'no-ports',
        'The records lack ports, so all traffic between two hosts counts as one session, and the real load is higher.',
      ),
      ...when(
        this.unknownProtocols > NOTABLE_UNKNOWN_SHARE * this.records,
        'unknown-protocols',
        `${formatPercent(this.unknownProtocols / this.records, 2)} of the records name a protocol that Headroom does not know, and ` +
          'are priced without ports. If those are applications, such as HTTPS, the real load is higher: use a column that says TCP or UDP.',
      ),
      ...when(
        bytes < 0.9 * footer.bytes,
        'missing-records',
        `The rows hold ${formatBytes(bytes)} of the ${formatBytes(footer.bytes)} that the footer counts, so the real load is higher. Export all flows as CSV.`,
      ),
    ];
  }
}
