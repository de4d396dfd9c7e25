/** The runs to make on a traffic generator, as a table to fill in and calibrate from. */
import Papa from 'papaparse';
import { LAB_FIGURES } from '../devices/lab-columns';
import { LAB_RESULTS } from '../devices/templates';
import { bucketOfTypedFlow } from '../traffic/typed-flow';
import type { RunColumn } from './run-columns';

type PlanRow = Partial<Record<RunColumn | 'notes', string | number>>;

const LONG_FLOW_PACKETS = 10_000;

function firewallPlan(): PlanRow[] {
  const row = (
    run: string,
    rules: number,
    [tcpFirst, tcpLater, udpFirst, udpLater]: number[],
    notes: string,
  ): PlanRow => ({
    run: `${run}_r${rules}`,
    rules,
    tcp_first: tcpFirst,
    tcp_subsequent: tcpLater,
    udp_first: udpFirst,
    udp_subsequent: udpLater,
    loss_free_packets_per_s: '',
    notes,
  });
  const sessions = 'One-packet flows. Start at 5,000 a second, in steps of 1,000.';
  const packets = `Answered flows of ${LONG_FLOW_PACKETS} packets, in steps of 10,000 packets a second.`;
  return [0, 500, 5000].flatMap((rules) => [
    row('tcp_sessions', rules, [1, 0, 0, 0], sessions),
    row('udp_sessions', rules, [0, 0, 1, 0], sessions),
    row('tcp_packets', rules, [1, LONG_FLOW_PACKETS - 1, 0, 0], packets),
    row('udp_packets', rules, [0, 0, 1, LONG_FLOW_PACKETS - 1], packets),
    row('mix', rules, [1, 19, 1, 1], 'For each TCP flow of 20 packets, one UDP query and its answer.'),
  ]);
}

type Shape = [flowBytes: number, segmentBytes: number];
/** On both sides of the usual depths, with small and full segments, so that every cost can be told apart. */
const TCP_SHAPES: Shape[] = [
  [1500, 1448],
  [5000, 200],
  [16_000, 1448],
  [16_000, 536],
  [64_000, 1448],
  [64_000, 300],
  [256_000, 1448],
  [256_000, 536],
  [600_000, 1448],
  [2e6, 1448],
  [2e6, 400],
  [5e6, 1448],
];
const IPS_CLASSES: [name: string, transport: 'tcp' | 'udp', shapes: Shape[]][] = [
  ['http_text', 'tcp', TCP_SHAPES],
  ['tls', 'tcp', TCP_SHAPES],
  [
    'dns',
    'udp',
    [
      [100, 50],
      [400, 200],
      [1200, 100],
      [1000, 500],
    ],
  ],
  [
    'udp_bulk',
    'udp',
    [
      [1000, 500],
      [16_000, 200],
      [128_000, 1400],
      [2e6, 600],
      [2e6, 1400],
      [500_000, 200],
    ],
  ],
];

function ipsPlan(): PlanRow[] {
  const row = (
    run: string,
    name: string,
    transport: 'tcp' | 'udp',
    [flowBytes, segmentBytes]: Shape,
    flows: number,
    acksPerDataPacket: number,
  ): PlanRow => {
    const unset = {
      packetsPerFlow: null,
      packetBytes: null,
      controlPackets: null,
      durationSeconds: null,
      sizeSpread: null,
      transactions: null,
    };
    const flow = bucketOfTypedFlow({ ...unset, flowBytes, segmentBytes, acksPerDataPacket }, transport);
    return {
      run,
      class: name,
      transport,
      flows,
      control_packets: flows * Math.round(flow.controlPackets),
      data_packets: flows * flow.dataPackets,
      payload_bytes: flows * flowBytes,
      loss_free_packets_per_s: '',
      notes: `Flows of ${flowBytes} bytes in segments of ${segmentBytes}. Correct the packet counts to what the generator sent.`,
    };
  };
  const alone = IPS_CLASSES.flatMap(([name, transport, shapes]) =>
    shapes.map((shape, at) => row(`${name}_${at + 1}`, name, transport, shape, 1, at % 3 === 1 ? 1 : 0.5)),
  );
  const mixed = [0, 1, 2, 3].flatMap((mix) =>
    IPS_CLASSES.map(([name, transport, shapes], at) =>
      row(`mix_${mix + 1}`, name, transport, shapes[mix] ?? [1500, 1448], 1 + ((mix + at) % 4) * 3, 0.5),
    ),
  );
  return [...alone, ...mixed];
}

function labPlan(): object[] {
  const blank = Object.fromEntries(LAB_FIGURES.map((column) => [column, '']));
  return LAB_RESULTS.map(({ test, object_kb }) => ({ test, object_kb, ...blank }));
}

const PLANS = { firewall: firewallPlan, ips: ipsPlan, lab: labPlan };
export type TestPlanName = keyof typeof PLANS;

export function testPlan(name: TestPlanName): string {
  return `${Papa.unparse<object>(PLANS[name](), { newline: '\n' })}\n`;
}
