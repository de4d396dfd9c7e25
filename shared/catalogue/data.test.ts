/** Catches a slip in the table of datasheets. After adding a line, run this with RECORD=1 to note its fingerprint. */
import { createHash } from 'node:crypto';
import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { groupBy } from '../base/collections';
import { reviewSheets } from '../devices/read-sheets';
import { SHEET_FORMAT } from '../devices/sheet-columns';
import { openText } from '../tables/content';
import { CATALOGUE } from './devices';
import { BUILT_IN_DEVICES } from './lookup';
import { deviceKey } from './same-device';
import { findBuiltIn, parseReference } from './versions';

type Line = Record<string, string>;

const pathOf = (name: string) => join(import.meta.dirname, 'data', name);
const linesOf = (name: string) =>
  Papa.parse<Line>(readFileSync(pathOf(name), 'utf8').trimEnd(), { header: true, newline: '\n' }).data;
const LINES = linesOf('datasheets.csv');
const EVERY_LINE = [...linesOf('datasheets-release-1.csv'), ...LINES];

const FIREWALL = ['fw_large_packet_mbps', 'fw_app_mix_mbps'];
/** Each figure is at most the first of its bounds that the line has. */
const BOUNDS = {
  fw_512_mbps: FIREWALL,
  fw_64_mbps: ['fw_512_mbps', ...FIREWALL],
  fw_imix_mbps: FIREWALL,
  fw_app_mix_mbps: ['fw_large_packet_mbps'],
  ips_mbps: FIREWALL,
  ngfw_mbps: ['ips_mbps', ...FIREWALL],
  threat_mbps: ['ngfw_mbps', 'ips_mbps', ...FIREWALL],
  tls_mbps: FIREWALL,
  ipsec_mbps: FIREWALL,
  ipsec_imix_mbps: ['ipsec_mbps'],
  new_sessions_per_s: ['concurrent_sessions'],
  end_of_sale: ['end_of_support'],
};

const DAY = /^20[0-4]\d-\d\d-\d\d$/;
const PORTS = String.raw`[1-6]?\dx(RJ45|(0\.1|1|2\.5|5|10|25|40|50|100|200|400|800)G)`;
/** Narrower than what an upload may hold. An empty cell is allowed only where the pattern allows it. */
const FORMS = {
  id: /^[a-z\d]+(-[a-z\d]+)+@[1-9]\d*$/,
  transcribed_from: /^https:\/\/\S+$/,
  vendor_datasheet: /^(https?:\/\/\S+)?$/,
  conditions: /^.+$/,
  agreement: /^(single source|sources agree|sources differ|vendor's own page)$/,
  interfaces: new RegExp(`^(${PORTS}(;${PORTS})*)?$`),
  rack_units: /^(1?\d)?$/,
  power_w: /^(([3-9]|[1-9]\d{1,3}|1\d{4})(\.\d+)?)?$/,
  end_of_sale: new RegExp(`^$|${DAY.source}`),
  end_of_support: new RegExp(`^$|${DAY.source}`),
};

function slipsIn(line: Line): string[] {
  const valueOf = (column: string) => Number(line[column].replaceAll('-', ''));
  const outOfOrder = Object.entries(BOUNDS).flatMap(([column, bounds]) => {
    const bound = bounds.find((name) => line[name]);
    return bound && valueOf(column) > valueOf(bound) ? `${column} is above ${bound}` : [];
  });
  const misshapen = Object.entries(FORMS).flatMap(([column, form]) =>
    form.test(line[column]) ? [] : `${column} is not in its usual form`,
  );
  const denied = line.not_offered.split(' ').filter((feature) => line[`${feature}_mbps`]);
  const lacksSecond = line.agreement.startsWith('sources') && !line.second_source;
  return [
    ...outOfOrder,
    ...misshapen,
    ...denied.map((feature) => `${feature} has a figure, yet is not offered`),
    ...(lacksSecond ? ['second_source is missing'] : []),
  ];
}

/** What an upload of these lines would be told. The id stands as the firmware, so that versions do not merge. */
function remarksOn(lines: Line[]): string[] {
  const table = Papa.unparse(lines.map((line) => ({ ...line, firmware: line.id })));
  const { errors, warnings } = reviewSheets(openText(new TextEncoder().encode(table), SHEET_FORMAT));
  return [...errors, ...warnings].map(({ row = 0, column, message }) => `${lines[row - 2]?.id}: ${column}: ${message}`);
}

test('every line reads as an upload would, with no figure that looks off by a unit', () => {
  expect(remarksOn(LINES)).toEqual([]);
});

test('every oddity is one that its source has too', () => {
  const found = LINES.flatMap((line) => slipsIn(line).map((slip) => `${line.id}: ${slip}`));
  const known = linesOf('oddities.csv');
  expect(found.toSorted()).toEqual(known.map(({ id, oddity }) => `${id}: ${oddity}`).toSorted());
  expect(known.filter(({ reason }) => !reason)).toEqual([]);
});

test.for([
  { ips_mbps: '1.4' },
  { fw_large_packet_mbps: '10' },
  { concurrent_sessions: '700' },
  { threat_mbps: '7000' },
  { ips_mbps: '700', threat_mbps: '1400' },
  { ipsec_mbps: '65000' },
  { interfaces: '10x1000G' },
  { interfaces: '10 ports' },
  { end_of_sale: '2027-02-30' },
  { end_of_sale: '2207-02-03' },
  { end_of_sale: '2031-01-01', end_of_support: '2026-01-01' },
  { power_w: '0.018' },
  { status: 'legasy' },
  { not_offered: 'tls' },
  { transcribed_from: '' },
])('the slip %j is caught', (change) => {
  const line = LINES.find(({ model }) => model === 'FortiGate 60F')!;
  const caughtIn = (own: Line) => [...slipsIn(own), ...remarksOn([own])];
  expect(caughtIn(line)).toEqual([]);
  expect(caughtIn({ ...line, ...change })).not.toEqual([]);
});

test('a device has one id, and its versions count up from 1', () => {
  const byId = groupBy(EVERY_LINE, ({ id }) => parseReference(id).id);
  for (const [id, lines] of byId) {
    expect(lines.map((line) => line.id).toSorted()).toEqual(lines.map((_, at) => `${id}@${at + 1}`).toSorted());
  }
  const pairs = new Set(EVERY_LINE.map((line) => `${parseReference(line.id).id} ${deviceKey(line)}`));
  expect([pairs.size, new Set(EVERY_LINE.map(deviceKey)).size]).toEqual([byId.size, byId.size]);
});

test('no version is changed or removed: a correction is a new line', () => {
  const fingerprints = EVERY_LINE.map((line) => {
    const filled = Object.entries(line).flatMap(([column, cell]) => (cell ? `${column}=${cell}` : []));
    return `${line.id},${createHash('sha256').update(filled.toSorted().join('\n')).digest('hex').slice(0, 12)}`;
  });
  const recorded = () => linesOf('fingerprints.csv');
  if (process.env.RECORD) {
    const ids = new Set(recorded().map(({ id }) => id));
    const added = fingerprints.filter((_, at) => !ids.has(EVERY_LINE[at].id));
    appendFileSync(pathOf('fingerprints.csv'), added.map((line) => `${line}\n`).join(''));
  }
  expect(fingerprints.toSorted()).toEqual(
    recorded()
      .map(({ id, hash }) => `${id},${hash}`)
      .toSorted(),
  );
});

test('every id is found among the few lines that are read for it', () => {
  for (const { id, document } of CATALOGUE) {
    const near = BUILT_IN_DEVICES.near(id);
    expect(findBuiltIn(near, id)?.document).toBe(document);
    expect(near.length).toBeLessThan(20);
  }
});

test('an IPS sensor is no firewall', () => {
  const sensors = CATALOGUE.filter(({ document }) => document.vendor === 'Trellix');
  expect(sensors.map(({ document }) => document.features)).toEqual(Array.from({ length: 13 }, () => ['ips']));
});
