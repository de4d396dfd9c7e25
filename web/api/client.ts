/** The server's API. Its answers are checked there against the schemas that these types come from. */
import type { DeviceEntry, Entry, Page, PlanEntry, Stored } from '../../shared/api/stored';
import type { Pin } from '../../shared/catalogue/versions';
import type { Sheet } from '../../shared/devices/sheet';
import type { Plan } from '../../shared/plans/plan';
import type { Profile } from '../../shared/traffic/profile';
import { ask, send, withQuery } from './transport';

export interface ListQuery {
  q?: string;
  builtIn?: boolean;
  mine?: boolean;
  limit: number;
  offset?: number;
}

export interface Collection<Document, Item extends Entry> {
  noun: 'device' | 'profile' | 'plan';
  nameField: keyof Document;
  list: (query: ListQuery) => Promise<Page<Item>>;
  get: (id: string) => Promise<Item & Stored<Document>>;
  create: (document: Document) => Promise<Item>;
  /** Fails with 409 if `from` is no longer the newest version, as `rename` does. */
  replace: (from: Pin, document: Document) => Promise<Item>;
  rename: (from: Pin, name: string) => Promise<Item>;
  duplicate: (id: string) => Promise<Item>;
  delete: (id: string) => Promise<unknown>;
}

function collection<Document, Item extends Entry>(
  noun: Collection<Document, Item>['noun'],
  nameField: keyof Document,
): Collection<Document, Item> {
  const at = (id: string): string => `/${noun}s/${encodeURIComponent(id)}`;
  return {
    noun,
    nameField,
    list: (query) => ask('GET', withQuery(`/${noun}s`, query)),
    get: (id) => ask('GET', at(id)),
    create: (document) => ask('POST', `/${noun}s`, document),
    replace: ({ id, version }, document) => ask('PUT', at(id), document, version),
    rename: ({ id, version }, name) => ask('PATCH', at(id), { name }, version),
    duplicate: (id) => ask('POST', `${at(id)}/copies`),
    delete: (id) => send('DELETE', at(id)),
  };
}

type AtLeastOne<T> = [T, ...T[]];

/** All of them or none. */
export async function addDevices(sheets: readonly Sheet[]): Promise<AtLeastOne<DeviceEntry>> {
  return (await ask<{ items: AtLeastOne<DeviceEntry> }>('POST', '/devices', sheets)).items;
}

export const devices: Collection<Sheet, DeviceEntry> = {
  ...collection<Sheet, DeviceEntry>('device', 'model'),
  create: async (sheet) => (await addDevices([sheet]))[0],
};
export const profiles = collection<Profile, Entry>('profile', 'name');
export const plans = collection<Plan, PlanEntry>('plan', 'name');
