/** Takes the records of any flow summary, and makes a profile of them. */
import type { Answers } from '../../base/ambiguity';
import { formatCount, formatNumber } from '../../base/format';
import { when } from '../../base/notice';
import type { Notice } from '../../base/schema';
import type { Transport } from '../../traffic/classes';
import type { Profile } from '../../traffic/profile';
import { TIMEOUTS } from '../../traffic/timeouts';
import { durationOf, profileOf } from '../flows/assemble';
import { FlowKey } from '../flows/flow-key';
import { HashTally } from '../flows/hash-tally';
import { PROTOCOL } from '../flows/protocols';
import { ENDING } from '../flows/session';
import { SessionTally } from '../flows/tally';
import { Timeline } from '../flows/timeline';
import type { ImportSettings } from '../settings';
import { Estimator, likelyPackets } from './estimate';
import { FileTotals } from './file-totals';
import { totalOf, type Flow, type FlowRecord } from './flow';
import { RecordPairing } from './pairing';
import { RepeatFinder } from './repeats';
import { TableSequence } from './sequence';
import { onlyTunnels, tunnelWarnings } from './udp-tunnels';

export interface FlowTraits extends Required<Pick<Answers, 'direction' | 'bytesLayer'>> {
  /** To start a sentence with. */
  description: string;
  /**
   * A log gets each flow when it ends, however old. An interval export and a capture's table hold only what lies in their
   * time. A snapshot has no time at all.
   */
  kind: 'log' | 'interval' | 'capture' | 'snapshot';
}

/** Our own bound. */
const FEW_FLOWS = 30;

const NO_DURATIONS: Notice = {
  code: 'no-durations',
  message:
    'The records do not say how long each flow lasted, so the peaks are unknown, and more sessions are open at once than is predicted.',
};

/** Each flow's work would stand at one instant, and a large download would make a peak that never was. */
function withoutDurations(profile: Profile): Profile {
  const classes = profile.classes.map((entry) => ({
    ...entry,
    buckets: entry.buckets?.map((bucket) => ({ ...bucket, durationSeconds: null })) ?? null,
  }));
  return { ...profile, classes, timeSeries: null, warnings: [NO_DURATIONS, ...profile.warnings] };
}

export class FlowCollector {
  readonly totals: FileTotals;
  readonly warnings = new Set<Notice>();
  readonly sequence = new TableSequence();
  private readonly tally = new SessionTally();
  private readonly hashes = new HashTally();
  private readonly key = new FlowKey();
  private readonly timeline = new Timeline(0);
  private readonly estimator: Estimator;
  private readonly pairing: RecordPairing | null;
  private readonly repeats: RepeatFinder | null;
  private repeatedRecords = 0;
  private tunnelPackets = 0;
  private pricedFlows = 0;

  constructor(
    private readonly traits: FlowTraits,
    readonly settings: ImportSettings,
  ) {
    this.totals = new FileTotals(traits.kind !== 'snapshot');
    this.estimator = new Estimator(traits.bytesLayer, settings);
    this.repeats = traits.kind === 'log' || traits.kind === 'interval' ? new RepeatFinder() : null;
    const isOneWay = traits.direction === 'one-way';
    this.pairing = isOneWay
      ? new RecordPairing(TIMEOUTS[settings.timeouts], (flow, key) => this.price(flow, key))
      : null;
  }

  /** @param priced Where its counts are to be priced otherwise than they are printed. */
  add(record: FlowRecord, priced: FlowRecord = record): void {
    this.totals.count(record);
    this.totals.noteEnds(record);
    if (this.repeats?.isRepeat(record)) this.repeatedRecords += 1;
    else if (this.pairing) this.pairing.add(priced);
    else this.price(priced, this.keyOf(priced));
  }

  /** For a tunnel whose packets are in other records too. */
  leaveOutTunnel(flow: Flow): void {
    this.totals.count(flow);
    this.tunnelPackets += totalOf(flow, 'packets') ?? 0;
  }

  private keyOf({ protocol, source, destination, sourcePort, destinationPort }: FlowRecord): FlowKey {
    this.key.setText(protocol, source, destination, sourcePort, destinationPort);
    return this.key;
  }

  price(flow: Flow, key: FlowKey): void {
    const session = this.estimator.sessionOf(flow);
    const { tcpClosedSeconds, tcpHalfOpenSeconds, tcpEstablishedSeconds, udpSeconds } =
      TIMEOUTS[this.settings.timeouts];
    const unlessClosed = session.ending === ENDING.unanswered ? tcpHalfOpenSeconds : tcpEstablishedSeconds;
    const tcpWait = session.ending === ENDING.closed ? tcpClosedSeconds : unlessClosed;
    this.pricedFlows += 1;
    this.tally.add(session);
    this.hashes.add(session, key);
    this.timeline.addSession(session, flow.protocol === PROTOCOL.tcp ? tcpWait : udpSeconds);
    this.timeline.spread(session);
  }

  finish(name: string): Profile {
    const { settings, traits, totals, pairing } = this;
    const { window, records } = totals;
    totals.refuseNonsense(traits.kind === 'log');
    this.priceHeldFlows();
    if (this.pricedFlows === 0 && this.tunnelPackets > 0) throw onlyTunnels();
    const span = traits.kind === 'log' ? window.span() : window.whole;
    const seconds = durationOf(span);
    const sample = settings.samplingRate > 1 ? `, sampled at 1 in ${formatNumber(settings.samplingRate)}` : '';
    const older =
      span === window.whole
        ? ''
        : ' That time is from the first record logged to the last, and older sessions count in full.';
    const profile = profileOf(name, settings, {
      source: `${traits.description} with ${formatCount(records, 'record')}${seconds ? ` over ${formatNumber(seconds)} s` : ''}${sample}.${older}`,
      tally: this.tally,
      hashes: this.hashes,
      timeline: this.timeline,
      timing: 'derived',
      span,
      origin: Number.isNaN(totals.bytes) ? 'assumed' : 'derived',
      assumed: (transport) => this.assumed(transport),
      observed: totals.observed(pairing?.conversations),
      warnings: [...this.warnings, ...totals.warnings(pairing !== null), ...this.ownWarnings()],
    });
    return totals.lacksDurations && seconds !== null ? withoutDurations(profile) : profile;
  }

  private priceHeldFlows(): void {
    const { pairing } = this;
    const { footer, packets } = this.totals;
    if (footer.packets > 0 && Number.isNaN(packets) && this.pricedFlows === 0) {
      let likely = 0;
      for (const flow of pairing?.flows() ?? []) likely += likelyPackets(flow, totalOf(flow, 'bytes') ?? 0);
      this.estimator.packetScale = footer.packets / likely;
    }
    pairing?.finish();
  }

  private assumed(transport: Transport): string[] {
    const isTcp = transport === 'tcp';
    const { hasTcpFlags, packets, bytes } = this.totals;
    const fields = {
      firstPackets: this.settings.samplingRate > 1 || (isTcp && !hasTcpFlags && this.traits.kind === 'capture'),
      unrepliedRepeats: true,
      controlPackets: isTcp,
      dataPackets: isTcp || Number.isNaN(packets),
      payloadBytes: true,
      frameBytes: Number.isNaN(bytes),
    };
    return Object.entries(fields).flatMap(([field, isAssumed]) => (isAssumed ? [field] : []));
  }

  private ownWarnings(): Notice[] {
    const { offloadedFlows } = this.estimator;
    const duplicates = this.repeatedRecords + (this.pairing?.duplicates ?? 0);
    return [
      ...tunnelWarnings(this.tunnelPackets, this.totals.packets - this.tunnelPackets),
      ...when(
        duplicates > 0,
        'duplicate-records',
        `${formatCount(duplicates, 'record')} only repeated another, as overlapping exports and a second router's records do. That traffic is priced once.`,
      ),
      ...when(
        offloadedFlows > 0,
        'offloaded-frames',
        `Some flows have packets above the MTU of ${this.settings.mtuBytes} bytes, most likely from segmentation offload, ` +
          'priced as the packets that the wire would carry. If this network uses jumbo frames, import it again with its MTU.',
      ),
      ...when(
        this.pricedFlows < FEW_FLOWS,
        'few-flows',
        `The file holds only ${formatCount(this.pricedFlows, 'flow')}, too few to represent a network.`,
      ),
    ];
  }
}
