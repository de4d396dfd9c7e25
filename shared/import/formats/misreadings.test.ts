/** Files that would give a wrong figure without a word if they were taken at face value. */
import { describe, expect, test } from 'vitest';
import { chunksOf, codesOf, importBytes, totalWork } from '../../../fixtures/testing/importing';
import { conversationsCsv, FLOWS, fortigateLine, WRITERS, type TestFlow } from '../../../fixtures/testing/summaries';
import type { ColumnMap } from '../../base/ambiguity';
import { packetsOf } from '../../traffic/mix';
import { profileSchema } from '../../traffic/profile';
import { importTraffic } from '../import-traffic';

const FETCH = FLOWS[1]!;
const importAll = (...texts: string[]) =>
  importTraffic(texts.map((text) => ({ name: 'part', chunks: chunksOf(Buffer.from(text)) })));

describe('packet tables', () => {
  const list = (...times: (string | number)[]) =>
    `No.,Time,Source,Destination,Protocol,Length,Info\n${times.map((time) => `1,${time},10.0.0.1,10.0.0.2,NTP,90,x\n`).join('')}`;
  const HEADER = 'frame.time_relative,frame.len,ip.src,ip.dst,ip.proto,tcp.srcport,tcp.dstport';

  test.for<[string, string[], number]>([
    ['two files from 0', [list(0, 100), list(0, 50)], 150],
    ['the same, joined in one', [list(0, 100) + list(0, 50)], 150],
    ['a time reference', [list(0, 100, '*REF*', 10, 50)], 150],
    ['two ranges of one capture', [list(0, 100), list(101, 150)], 150],
    ['a packet out of order', [list(0, 100, 99, 150)], 150],
    ['times of day, the later file first', [list('10:01:40', '10:02:30'), list('10:00:00', '10:01:39')], 150],
    ['midnight between two files', [list('23:58:20', '23:59:59'), list('00:00:00', '00:00:50')], 150],
  ])('%s', async ([, texts, seconds]) => {
    expect((await importAll(...texts)).observed?.durationSeconds).toBe(seconds);
  });

  test.for([
    ['a VLAN tag', 1518, 1],
    ['a Linux cooked header', 1516, 1],
    ['two offloaded segments', 14 + 52 + 2 * 1448, 2],
  ] as const)('a full frame with %s', async ([, length, packets]) => {
    const profile = await importBytes(`${HEADER}\n0,${length},10.0.0.1,10.0.0.2,6,1,2\n`);
    expect(profile.classes[0]?.buckets).toMatchObject([{ dataPackets: packets, frameBytes: packets * 1518 }]);
  });

  test('grouped thousands are not the values of two layers', async () => {
    const row = (port: string) => `0,"1,514",10.0.0.1,10.0.0.2,6,"${port}",443,"1,500","1,448"\n`;
    const profile = await importBytes(`${HEADER},ip.len,tcp.len\n${row('50,001')}${row('50,002')}`);
    expect(profile.observed?.tcpFlows).toBe(2);
    expect(profile.classes[0]?.buckets).toMatchObject([{ payloadBytes: 1448, frameBytes: 1518 }]);
  });

  test('UDP sessions are unknown without the columns for their ports', async () => {
    const tcp = `${HEADER}\n0,60,10.0.0.1,10.0.0.2,6,1,2\n`;
    const profile = await importBytes(`${tcp}1,60,10.0.0.1,10.0.0.2,17,,\n`);
    expect(profile.observed).toMatchObject({ tcpFlows: 1, udpFlows: null, udpFirstPackets: null });
    expect(codesOf(profile)).toContain('no-ports');
    expect(codesOf(await importBytes(tcp))).not.toContain('no-ports');
  });

  test('a packet list without Info does not show its sessions', async () => {
    expect(codesOf(await importBytes(list(0, 100).replace(/,(Info|x)$/gm, '')))).toContain('no-ports');
    expect(codesOf(await importBytes(list(0, 100)))).not.toContain('no-ports');
  });

  test('a tunnel does not take the class of a packet inside it', async () => {
    const text =
      'frame.len,ip.src,ip.dst,udp.srcport,udp.dstport,_ws.col.Protocol\n130,10.0.0.1,10.0.0.2,50000,4789,DNS\n';
    expect((await importBytes(text)).classes).toMatchObject([{ name: 'udp_bulk' }]);
  });
});

describe('logs and conversation tables', () => {
  const tunnel: TestFlow = { ...FETCH, protocol: 'udp', serverPort: 4789 };

  test("tshark's tables of three captures in one file follow each other", async () => {
    // In each, TCP runs for 100 s.
    const profile = await importBytes(WRITERS['tshark-conv.txt'](FLOWS).repeat(3));
    expect(profile.observed).toMatchObject({ packets: 3 * 84, durationSeconds: 300 });
  });

  test("tshark's tables of one capture under two filters run side by side", async () => {
    const filtered = (filter: string) => WRITERS['tshark-conv.txt'](FLOWS).replaceAll('<No Filter>', filter);
    const capture = filtered('vlan.id==10') + filtered('vlan.id==20');
    expect((await importBytes(capture)).observed).toMatchObject({ packets: 2 * 84, durationSeconds: 100 });
    expect((await importBytes(capture.repeat(2))).observed?.durationSeconds).toBe(200);
  });

  test("Wireshark's tables in one file may be tabs or captures, which a warning says", async () => {
    const codes = async (copies: number) =>
      codesOf(await importBytes(conversationsCsv(FLOWS).repeat(copies), { answers: { transport: 'tcp' } }));
    expect(await codes(2)).toContain('ambiguous-times');
    expect(await codes(1)).not.toContain('ambiguous-times');
  });

  test('Suricata logs a tunnel beside the flows inside it', async () => {
    const profile = await importBytes(WRITERS['eve.json']([FETCH, tunnel]));
    expect(packetsOf(totalWork(profile))).toBeCloseTo(40);
    expect(codesOf(profile)).toContain('duplicate-records');
  });

  test.for(['eve.json', 'tshark-conv.txt'] as const)('%s with a tunnel but not its flows says so', async (format) => {
    expect(codesOf(await importBytes(WRITERS[format]([FLOWS[0]!, tunnel])))).toContain('missing-records');
    const half = [FETCH, tunnel, { ...tunnel, clientPort: 41_000 }];
    expect(codesOf(await importBytes(WRITERS[format](half)))).toContain('missing-records');
    await expect(importBytes(WRITERS[format]([tunnel]))).rejects.toThrow('lists none of those');
  });

  test("QUIC from a tunnel's port is no tunnel", async () => {
    const quic: TestFlow = { ...FETCH, protocol: 'udp', clientPort: 6081 };
    expect(packetsOf(totalWork(await importBytes(WRITERS['tshark-conv.txt']([FETCH, quic]))))).toBeCloseTo(80);
  });

  test("FortiGate's HTTP transactions are no sessions", async () => {
    const request = fortigateLine(FETCH).replace('"forward"', '"http-transaction"').replace(' proto=6', '');
    expect((await importBytes(`${request}\n${fortigateLine(FETCH)}\n`)).observed?.packets).toBe(40);
  });

  test("conntrack's timestamps may be padded with spaces", async () => {
    const text = WRITERS['conntrack-events.txt'](FLOWS).replace('.000000]', '.0     ]');
    expect((await importBytes(text)).observed?.durationSeconds).toBe(100);
  });

  test('a duration that is not logged is unknown, and gives no peaks', async () => {
    const text = WRITERS['conntrack-events.txt'](FLOWS).replace(/ delta-time=\d+/g, '');
    const profile = profileSchema.parse(await importBytes(text));
    expect(profile).toMatchObject({ mixBy: 'rate', timeSeries: null });
    expect(profile.classes[0]?.buckets).toMatchObject([{ durationSeconds: null }]);
    expect(codesOf(profile)).toContain('no-durations');
  });

  test('flows of one packet need no duration', async () => {
    const scan = FLOWS.map((flow): TestFlow => ({ ...flow, packets: [1, 0], ipBytes: [60, 0] }));
    const profile = await importBytes(WRITERS['zeek.json'](scan).replace(/"duration":\d+,/g, ''));
    expect(profile.timeSeries).not.toBeNull();
    expect(codesOf(profile)).not.toContain('no-durations');
  });
});

describe('a CSV in an unknown layout', () => {
  /** The headers are by role, and each row has a cell for each. */
  function importCsv(headers: ColumnMap, rows: (string | number)[][]) {
    const columns = { sourceAddress: 'Src', destinationAddress: 'Dst', ...headers };
    const lines = [Object.values(columns), ...rows.map((row, at) => ['10.0.0.1', `10.0.1.${at}`, ...row])];
    return importBytes(`${lines.join('\n')}\n`, { answers: { columns, transport: 'udp' } });
  }

  test.for<[string, number, number, boolean]>([
    ['FIRST_SWITCHED', 5e8, 1e3, false],
    ['FIRST_SWITCHED', 1e9 - 50_000, 1e3, false],
    ['FIRST_SWITCHED', 1.7e9, 1, true],
    ['FIRST_SWITCHED', 1.7e12, 1e3, false],
    ['FIRST_SWITCHED', 1.7e15, 1e6, false],
    ['flowStartSysUpTime', 1.7e9, 1e3, false],
    ['uptime_seconds', 5000, 1, false],
    ['min(time)', 1.7e12, 1e3, false],
    ['start_us', 5e11, 1e6, false],
    ['start_ns', 3.6e12, 1e9, false],
    ['time_flow_start_ns', 1.7e18, 1e9, false],
  ])('100 s under %s from %d', async ([start, first, perSecond, isInDoubt]) => {
    const rows = [first, first + 100 * perSecond].map((time) => [100, time]);
    const profile = await importCsv({ bytes: 'Bytes', start }, rows);
    expect(profile.observed?.durationSeconds).toBeCloseTo(100);
    expect(codesOf(profile).includes('ambiguous-times')).toBe(isInDoubt);
  });

  test.for<[ColumnMap, number, boolean]>([
    [{ start: 'Start', duration: 'Duration' }, 1000, true],
    [{ end: 'End', duration: 'Duration' }, 1000, true],
    [{ start: 'Start', duration: 'Duration (ms)' }, 1000, false],
    [{ start: 'Start', duration: 'Duration' }, 1, false],
  ])('durations of up to 30 s in ten minutes, under %o × %d', async ([headers, scale, isInDoubt]) => {
    const rows = Array.from({ length: 100 }, (_, at) => [100, 1.7e9 + 6 * at, (at % 31) * scale]);
    expect(codesOf(await importCsv({ bytes: 'Bytes', ...headers }, rows)).includes('ambiguous-times')).toBe(isInDoubt);
  });

  test.for(['Traffic (MB)', 'KBytes', 'size_KiB', 'Bits', 'Flow Bytes/s'])('%s is not bytes', async (bytes) => {
    await expect(importCsv({ bytes }, [[100]])).rejects.toThrow(`column "${bytes}": This header names another unit`);
  });

  test.for(['bytes_s2c', 'Bytes S→D', 'Octets (64-bit)'])('%s is bytes', async (bytes) => {
    expect((await importCsv({ bytes }, [[100]])).observed?.bytes).toBe(100);
  });

  test.for([
    ['31/01/2024 23:59:00', '2024-02-01 00:00:40'],
    ['1/31/2024, 11:59:00 PM', '2024-02-01 00:00:40'],
    ['2/2/2024 11:59:00 AM', '2/2/2024 12:00:40\u202fpm'],
    ['Jan 31, 2024, 11:59:00 PM', 'Feb 1, 2024, 12:00:40 AM'],
    ['Jan 31, 2024 @ 23:59:00.000', 'Feb 1, 2024 @ 00:00:40.000'],
  ])('100 s from %s to %s', async (times) => {
    const rows = times.map((time) => [100, `"${time}"`]);
    expect((await importCsv({ bytes: 'Bytes', start: 'Start' }, rows)).observed?.durationSeconds).toBe(100);
  });

  test.for(['01/02/2024 10:00:00', '13/13/2024 10:00:00', '2024-02-01 13:00:00 PM'])('%s is refused', async (time) => {
    await expect(importCsv({ bytes: 'Bytes', start: 'Start' }, [[100, time]])).rejects.toThrow('is not a time');
  });

  test('TCP flags may have the point that a column with gaps gets in pandas', async () => {
    const importFlags = (flags: string) =>
      importCsv({ bytes: 'Bytes', protocol: 'Protocol', tcpFlags: 'Flags' }, [[100, 'tcp', flags]]);
    expect(await importFlags('16.0')).toEqual(await importFlags('16'));
  });

  test('a time of 0 does not settle the unit of the others', async () => {
    const rows = [[100, 0], ...Array.from({ length: 101 }, (_, at) => [100, 1.7e9 + at])];
    const profile = await importCsv({ bytes: 'Bytes', start: 'FIRST_SWITCHED' }, rows);
    expect(profile.classes[0]?.flowsPerSecond).toBeCloseTo(1.02);
  });

  test('counts with three decimals are not read as thousands', async () => {
    await expect(importCsv({ bytes: 'Bytes' }, [['840.000'], ['1500.000']])).rejects.toThrow('"840.000" is ambiguous');
    expect((await importCsv({ bytes: 'Bytes' }, [['840.000'], ['1.500.000']])).observed?.bytes).toBe(2_340_000);
  });

  test('a transport may be spelt with more to it, and an application in its place gets a warning', async () => {
    const importNames = (...names: string[]) =>
      importCsv(
        { bytes: 'Bytes', protocol: 'Protocol' },
        names.map((name) => [100, name]),
      );
    const known = await importNames('tcp6', 'TCP/443', 'IPPROTO_TCP', 'UDPv4');
    expect(known.observed).toMatchObject({ tcpFlows: 3, udpFlows: 1 });
    expect(codesOf(known)).not.toContain('unknown-protocols');
    expect(codesOf(await importNames('HTTPS', 'TCP'))).toContain('unknown-protocols');
  });
});
