import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { frozenJson } from '../../fixtures/testing/frozen';
import { datasheetReader } from './datasheets';
import { CATALOGUE } from './devices';
import { PRESETS } from './presets';
import { findBuiltIn, newestOf, type Newest } from './versions';

const BUILT_INS: Newest<object>[] = [...CATALOGUE, ...PRESETS];

test('a device with a second version is listed once, and still has its first', () => {
  const read = datasheetReader(
    [
      'id,vendor,model,new_sessions_per_s,fw_large_packet_mbps,ips_mbps',
      'acme-one@1,Acme,One,50000,5000,1000',
      'acme-two@1,Acme,Two,90000,9000,',
      'acme-one@2,Acme,One,50000,5000,800',
    ].join('\n'),
  );
  const devices = newestOf(read(() => true));
  const ipsOf = (reference: string) => findBuiltIn(devices, reference)?.document.datasheet?.ipsBitsPerSecond;
  expect(devices.map(({ id, version }) => `${id}@${version}`)).toEqual(['acme-one@2', 'acme-one-ips@2', 'acme-two@1']);
  expect(['acme-one-ips', 'acme-one-ips@1', 'acme-one-ips@2', 'acme-one-ips@3'].map(ipsOf)).toEqual([
    8e8,
    1e9,
    8e8,
    undefined,
  ]);
});

test('no id has the same version twice', () => {
  const references = BUILT_INS.flatMap(({ versions }) => versions.map(({ id, version }) => `${id}@${version}`));
  expect(references).toEqual([...new Set(references)]);
});

/** A later release may add a field to a schema. Left unknown or empty, that changes no document. */
const stated = (_: string, value: unknown) =>
  value === null || (Array.isArray(value) && value.length === 0) ? undefined : value;

test('the versions of release 1 are as they were released: a change to one needs a new version', () => {
  const released: string[] = frozenJson('v1', 'library.json').builtIns;
  const documents = released.map((reference) => findBuiltIn(BUILT_INS, reference)?.document);
  expect(createHash('sha256').update(JSON.stringify(documents, stated)).digest('hex')).toBe(
    '0b54fbf696451ec02118132eb9d43068854e582d5b8292d0a01b929981eaf231',
  );
});
