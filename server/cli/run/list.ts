/** `headroom list`. */
import { InputError, quote } from '../../../shared/base/errors';
import { formatBitRate, formatList, UNKNOWN } from '../../../shared/base/format';
import { FORMAT_VERSION } from '../../../shared/base/limits';
import { nameKey } from '../../../shared/base/names';
import { CATALOGUE } from '../../../shared/catalogue/devices';
import { listByDevice, type DeviceFilter, type ListedDevice } from '../../../shared/catalogue/listing';
import { PRESETS } from '../../../shared/catalogue/presets';
import { saleText } from '../../../shared/catalogue/same-device';
import { summariseDevice, type DeviceSummary } from '../../../shared/catalogue/summary';
import type { Pin } from '../../../shared/catalogue/versions';
import { formatInterfaces, parseWantedInterfaces } from '../../../shared/devices/product';
import { EVIDENCE_LABELS } from '../../../shared/devices/sheet';
import { table } from '../../../shared/explain/blocks';
import { textFacts, textTable } from '../../../shared/explain/terminal';
import { REFERENCE_TRAFFIC } from '../../../shared/traffic/profile';
import type { OutputOptions } from '../options/common';
import { prettyJson, writeResult } from './files';

export interface ListOptions extends OutputOptions, Pick<DeviceFilter, 'maxRackUnits' | 'sold'> {
  vendor?: string;
  minCapacity?: number;
  maxCapacity?: number;
  interfaces?: string;
}

type Device = ListedDevice<DeviceSummary & Pin>;

function entriesOf(vendor: string | undefined): typeof CATALOGUE {
  if (vendor === undefined) return CATALOGUE;
  const own = CATALOGUE.filter(({ document }) => nameKey(document.vendor).startsWith(nameKey(vendor)));
  if (own.length > 0) return own;
  const vendors = [...new Set(CATALOGUE.map(({ document }) => document.vendor))].toSorted();
  throw new InputError(`The catalogue has no vendor ${quote(vendor)}. It has ${formatList(vendors, 30)}.`);
}

function rowOf(device: Device): string[] {
  const { vendor, model, interfaces, referenceBitsPerSecond: capacity, configurations } = device;
  const [id = '', ...others] = configurations.map((entry) => entry.id);
  const evidence = configurations.slice(0, 1).map((entry) => EVIDENCE_LABELS[entry.evidence]);
  return [
    id,
    others.map((other) => (other.startsWith(id) ? other.slice(id.length) : other)).join(' '),
    `${vendor} ${model}`,
    capacity === null ? UNKNOWN : formatBitRate(capacity),
    interfaces ? formatInterfaces(interfaces) : UNKNOWN,
    [...evidence, saleText(device) ?? []].flat().join('; '),
  ];
}

function deviceText(devices: readonly Device[]): string {
  if (devices.length === 0) return 'No device matches.';
  const headings = ['Id', 'Configurations', 'Name', '>Capacity', 'Interfaces', 'Evidence'];
  const key = `Add a configuration to its id, as in fortinet-fortigate-60f-ips. The capacity is on ${REFERENCE_TRAFFIC.name}, in the fastest configuration.`;
  return `${textTable(table('Devices', headings, devices.map(rowOf)))}\n\n${key}`;
}

export function runList(words: readonly string[], options: ListOptions): void {
  const { vendor, minCapacity, maxCapacity, maxRackUnits, interfaces, sold, format, output } = options;
  const filter: DeviceFilter = {
    q: words.join(' '),
    minBitsPerSecond: minCapacity,
    maxBitsPerSecond: maxCapacity,
    maxRackUnits,
    interfaces: interfaces === undefined ? undefined : parseWantedInterfaces(interfaces),
    sold,
  };
  const sheets = entriesOf(vendor).map(({ id, version, document }) => ({ id, version, ...summariseDevice(document) }));
  const listed = listByDevice(sheets, filter);
  const presets = PRESETS.map(({ id, version, document }) => ({ id, version, name: document.name }));
  const list = {
    formatVersion: FORMAT_VERSION,
    kind: 'built-ins',
    devices: listed.flatMap(({ configurations }) =>
      configurations.map(({ id, version, name, evidence }) => ({ id, version, name, evidence })),
    ),
    models: listed.map((device) => ({ ...device, configurations: device.configurations.map(({ id }) => id) })),
    presets,
  };
  const presetText = textFacts(
    'Traffic presets',
    presets.map(({ id, name }) => [id, name]),
  );
  // After a search for devices, the presets would only push the answer off the screen.
  const sections = [deviceText(listed), ...(list.devices.length < CATALOGUE.length ? [] : [presetText])];
  writeResult(format === 'json' ? prettyJson(list) : `${sections.join('\n\n')}\n`, output);
}
