import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { preset, profileOf } from '../../fixtures/testing/documents';
import { example } from '../../fixtures/testing/needs';
import { InputError } from '../base/errors';
import { mixOf, packetsOf } from './mix';
import { profileSchema } from './profile';

const BY_PACKETS = 'class,transport,flow_share,packets_per_flow,packet_bytes';
const BY_BYTES = 'class,transport,flow_share,flow_bytes';

describe('a typed flow', () => {
  test.for([
    // 14,480 bytes are 10 segments, with 6 + 5 control packets, and 70 bytes of headers on all 21.
    [BY_BYTES, 'a,tcp,1,14480', [11, 10, 14_480, 15_950]],
    [`${BY_BYTES},acks_per_data_packet`, 'a,tcp,1,14481,1', [17, 11, 14_481, 16_441]],
    // The last datagram, of 2 bytes, is padded to a 64-byte frame.
    [BY_BYTES, 'a,udp,1,1450', [0, 2, 1450, 1494 + 64]],
    [BY_PACKETS, 'a,tcp,1,21,570', [11, 10, 10_500, 11_970]],
    [BY_PACKETS, 'a,tcp,1,4,64', [4, 0, 0, 256]],
    [`${BY_PACKETS},control_packets`, 'a,tcp,1,52,700,29', [29, 23, 32_760, 36_400]],
  ] as const)('%s: %s', ([header, row, [controlPackets, dataPackets, payloadBytes, frameBytes]]) => {
    const work = { firstPackets: 1, unrepliedRepeats: 0, controlPackets, dataPackets, payloadBytes, frameBytes };
    expect(mixOf(profileOf(header, row)).perFlow).toEqual(work);
  });
});

test.for([
  ['flow_share', [0.5, 0.5]],
  ['flows_per_s', [0.5, 0.5]],
  ['packet_share', [0.9, 0.1]],
  ['byte_share', [27 / 28, 1 / 28]],
] as const)('equal amounts of %s', ([column, shares]) => {
  const profile = profileOf(
    `class,transport,${column},packets_per_flow,packet_bytes`,
    'a,udp,5,10,100',
    'b,udp,5,90,300',
  );
  expect(mixOf(profile).classes.map(({ flowShare }) => flowShare)).toEqual(
    shares.map((share) => expect.closeTo(share, 12)),
  );
});

test('a spreadsheet with a total row reads like the preset', () => {
  const { classes } = profileOf(
    'Class;Protocol;Flow share (%);Packets/flow;Packet size',
    'bulk_tcp;TCP;20,0 %;1.000;512 B',
    'bulk_udp;17;80,0 %;100;64 B',
    'Total;;100 %;;',
  );
  expect(classes).toEqual(preset('tp1').classes);
});

test.for([
  [[BY_PACKETS, 'a,sctp,1,10,100'], 'row 2, column "transport"'],
  [[BY_PACKETS, 'a,tcp,-1,10,100'], 'column "flow_share": Must not be negative'],
  [[BY_PACKETS, 'a,tcp,0,10,100'], 'column "flow_share": At least one class'],
  [[BY_PACKETS, 'a,tcp,20%,10,100', 'b,udp,80,1,64'], 'row 3, column "flow_share": Other shares are percentages'],
  [[BY_PACKETS, 'a,tcp,1,0,100'], 'column "packets_per_flow": Must be at least 1'],
  [[BY_PACKETS, 'a,tcp,1,10,40'], 'column "packet_bytes": Must be at least 64'],
  [[BY_PACKETS, 'a,tcp,1,10,'], 'column "packet_bytes": Enter the mean packet size'],
  [[BY_PACKETS, 'a,tcp,1,,'], 'column "packets_per_flow"'],
  [[`${BY_PACKETS},control_packets`, 'a,tcp,1,10,100,11'], 'column "control_packets": Must not exceed'],
  [[`${BY_PACKETS},flow_bytes`, 'a,tcp,1,10,100,5000'], 'but not both'],
  [[BY_BYTES, 'a,udp,1,0'], 'column "flow_bytes": Must be above 0'],
  [[`${BY_BYTES},byte_share`, 'a,udp,1,10,1'], 'exactly one of the columns'],
  [['class,transport,flow_bytes', 'a,udp,10'], 'flow_share'],
  [['class,transport,flow_share,flow_bytes (pages)', 'a,udp,1,10'], '"flow_bytes (pages)": Not read'],
  [
    ['class,transport,flow_share,packets_per_flow', 'a,udp,1,10'],
    'row 1, column "packet_bytes": This column is missing',
  ],
] as const)('refuses bad input with its place: %j', ([lines, message]) => {
  expect(() => profileOf(...lines)).toThrow(message);
});

test('a damaged table gives a valid profile or an input error, never a crash', () => {
  const text = example('office.csv');
  fc.assert(
    fc.property(
      fc.nat(text.length),
      fc.nat(10),
      fc.string({ unit: fc.constantFrom(...Array.from('",;\n\t-.0e%9 ')) }),
      (at, cut, noise) => {
        let outcome;
        try {
          outcome = profileSchema.safeParse(profileOf(text.slice(0, at) + noise + text.slice(at + cut))).success;
        } catch (error) {
          outcome = error instanceof InputError;
        }
        expect(outcome).toBe(true);
      },
    ),
  );
});

describe('presets', () => {
  test.for([
    ['trex-head-end', 215_136, 1004],
    ['trex-branch', 327_911, 1000],
  ] as const)('%s has the totals that were counted without the FCS', ([id, packets, megabits]) => {
    const { bitsPerSecond, perFlow } = mixOf(preset(id));
    const flowsPerSecond = bitsPerSecond! / (8 * perFlow.frameBytes);
    expect(flowsPerSecond * packetsOf(perFlow)).toBeCloseTo(packets, 0);
    expect((flowsPerSecond * (perFlow.frameBytes - 4 * packetsOf(perFlow)) * 8) / 1e6).toBeCloseTo(megabits, 0);
  });

  test('IMIX has a mean frame of 361.8 bytes', () => {
    const { perFlow } = mixOf(preset('imix'));
    expect(perFlow.frameBytes / packetsOf(perFlow)).toBeCloseTo(361.8, 1);
  });

  test('ten GETs of 16 kB are ten requests and 110 segments', () => {
    expect(mixOf(preset('rfc9411-throughput-16k')).perFlow).toMatchObject({
      dataPackets: 120,
      payloadBytes: expect.closeTo(162_000),
    });
  });
});

test('a table’s transport stands, whatever the class is called', () => {
  const { classes } = profileOf(BY_BYTES, 'dns_over_tls,tcp,1,5000', 'dns,tcp,1,500', 'tls_vpn,udp,1,5000');
  expect(classes.map(({ transport }) => transport)).toEqual(['tcp', 'tcp', 'udp']);
});

test('a JSON profile gets a table’s warnings of doubtful figures, once', () => {
  const table = profileOf(BY_PACKETS, 'a,tcp,1,10,15000');
  expect(profileOf(JSON.stringify(table)).warnings).toEqual(table.warnings);
  expect(profileOf(JSON.stringify({ ...table, warnings: [] })).warnings).toEqual([
    { code: 'implausible-value', message: 'Class 1 ("a"), bytes per packet: 15 kB is unusually high. Check the unit.' },
  ]);
});
