/**
 * The routes for devices, profiles and plans.
 * The server checks its answers against the schemas that these types come from.
 */
import type { DeviceEntry, Entry, Page, PlanEntry, Stored } from '../../shared/api/stored';
import type { Pin } from '../../shared/catalogue/versions';
import type { Sheet } from '../../shared/devices/sheet';
import type { Plan } from '../../shared/plans/plan';
import type { Profile } from '../../shared/traffic/profile';
import { ask, send, withQuery } from './transport';

interface ListQuery {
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

function routesOf<Document, Item extends Entry>(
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

/** Stores all of the sheets, or none if one is refused. */
export async function addDevices(sheets: readonly Sheet[]): Promise<AtLeastOne<DeviceEntry>> {
  return (await ask<{ items: AtLeastOne<DeviceEntry> }>('POST', '/devices', sheets)).items;
}

export const devices: Collection<Sheet, DeviceEntry> = {
  ...routesOf<Sheet, DeviceEntry>('device', 'model'),
  create: async (sheet) => (await addDevices([sheet]))[0],
};
export const profiles = routesOf<Profile, Entry>('profile', 'name');
export const plans = routesOf<Plan, PlanEntry>('plan', 'name');

/** Saves a changed document beside its original. The server names the copy, and keeps it private. */
export async function saveCopy<Document, Item extends Entry>(
  collection: Collection<Document, Item>,
  originalId: string,
  changed: Document,
): Promise<Item> {
  const { nameField } = collection;
  const copy = await collection.get((await collection.duplicate(originalId)).id);
  return collection.replace(copy, { ...changed, [nameField]: copy.document[nameField] });
}

/** Only the id and the version of an entry, which is all that a plan stores of it. */
export function pinOf({ id, version }: Pin): Pin {
  return { id, version };
}
