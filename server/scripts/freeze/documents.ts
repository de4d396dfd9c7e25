/** A document of every kind, and an answer to every question. */
import { readFileSync } from 'node:fs';
import { browsing, pcap } from '../../../fixtures/testing/captures';
import { readSheets } from '../../../shared/devices/read-sheets';
import type { Sheet } from '../../../shared/devices/sheet';
import { FORMAT_VERSION } from '../../../shared/limits';
import { PART_NAMES } from '../../../shared/plans/parts';
import { planSchema, type Plan } from '../../../shared/plans/plan';
import type { Profile } from '../../../shared/traffic/profile';
import { readProfile } from '../../../shared/traffic/read-profile';
import type { Client } from './program';
import { csvColumns } from './surface';

export const VENDOR = 'Ökowall 防火墙';

export type Documents = Record<`sheet-${'typed' | 'datasheet' | 'fitted'}`, Sheet> &
  Record<`profile-${'typed' | 'imported'}`, Profile> & { plan: Plan };

/** A request, and what it was answered with. */
export interface Exchange {
  path: string;
  request: object;
  answer: object;
  csvColumns?: string[];
}

const TYPED = `vendor,model,firmware,port_mbps,concurrent_sessions,cores,tcp_sessions_per_s,tcp_packets_per_s,class,control_us,data_us,rfac
${VENDOR},Gate 1,2.0,10000,500000,4,30000,400000,http_text,2,20,0.5
${VENDOR},Gate 1,2.0,,,,,,other,2,10,1`;
const DATASHEET = `vendor,model,new_sessions_per_s,concurrent_sessions,fw_large_packet_mbps,fw_64_mbps,ips_mbps,tls_mbps
${VENDOR},Gate 2,35000,700000,5000,2500,1000,300`;
const RUNS = readFileSync('fixtures/measurements/nftables-runs.csv', 'utf8');
const SCENARIO = { demandBitsPerSecond: 8e8, yearlyGrowth: 0.2, demandDate: '2026-01-01', synFloodPerSecond: 100 };

function lastSheetOf(table: string): Sheet {
  const sheet = readSheets(Buffer.from(table)).at(-1);
  if (!sheet) throw new Error('The table holds no sheet.');
  return sheet;
}

export async function makeDocuments(client: Client): Promise<Documents> {
  const typed = lastSheetOf(TYPED);
  const calibration = { runs: RUNS, vendor: VENDOR, model: 'Gate 3' };
  const { sheet: fitted } = await client.json<{ sheet: Sheet }>('POST', '/calibrations', calibration);
  const imported = await client.json<Profile>('POST', '/imports?name=office.pcap', pcap(browsing()));
  const points = [{ payloadBytes: 512, maxHeaderRules: 900, maxPayloadRules: 90 }];
  return {
    'sheet-typed': typed,
    'sheet-datasheet': lastSheetOf(DATASHEET),
    'sheet-fitted': fitted,
    'profile-typed': readProfile(readFileSync('fixtures/examples/office.csv'), 'Büro'),
    'profile-imported': imported,
    plan: planSchema.parse({
      formatVersion: FORMAT_VERSION,
      kind: 'plan',
      name: 'Branch office',
      device: typed,
      traffic: imported,
      scenario: { ...SCENARIO, instances: 2, bypass: [{ class: 'dns', share: 0.5 }] },
      parts: {
        compare: { features: ['ips'] },
        chain: { otherDevice: fitted },
        cluster: { spare: true, earlyFiltering: true },
        sensor: { envelope: { model: 'Tap', linkBitsPerSecond: 1e9, points }, headerRules: 100, payloadRules: 10 },
      },
      include: PART_NAMES,
    }),
  };
}

export async function recordAnswers(client: Client, documents: Documents): Promise<[string, Exchange][]> {
  const { plan, 'sheet-typed': device, 'sheet-datasheet': datasheet, 'sheet-fitted': fitted } = documents;
  const question = { traffic: documents['profile-typed'], scenario: SCENARIO };
  const subject = { ...question, device };
  const record = async (name: string, path: string, request: object, hasCsv = true): Promise<[string, Exchange]> => {
    const answer = await client.json('POST', path, request);
    const csv = hasCsv ? await (await client.send('POST', `${path}?format=csv`, request)).text() : undefined;
    return [name, { path, request, answer, csvColumns: csv === undefined ? undefined : csvColumns(csv) }];
  };
  return [
    await record('prediction', '/predictions', { ...subject, traffic: documents['profile-imported'] }),
    await record('prediction-datasheet', '/predictions', { ...subject, device: datasheet }),
    await record('comparison', '/comparisons', { ...question, devices: [device, datasheet, fitted] }),
    await record('what-if', '/what-ifs', subject),
    await record('chain', '/chains', { ...subject, otherDevice: fitted }),
    await record('tuning', '/tunings', subject),
    await record('cluster', '/clusters', subject),
    await record('sensor-capacity', '/sensor-capacities', { ...question, platform: 'dual-xeon-2400' }),
    // Each part's answer is recorded above.
    await record('report', '/reports', { plan: { ...plan, include: ['chain'] } }),
    await record('validation', '/validations', { device: fitted, runs: RUNS.split('\n', 6).join('\n') }, false),
  ];
}
