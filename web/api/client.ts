/** The server's API. Its answers are checked there against the schemas that these types come from. */
import { CSRF_HEADER } from '../../shared/accounts';
import type { Sheet } from '../../shared/devices/sheet';
import type { Pin, Plan } from '../../shared/plans/plan';
import type { ExportFormat } from '../../shared/report/report';
import type { DeviceEntry, Entry, Page, PlanEntry, Stored } from '../../shared/stored';
import type { Profile } from '../../shared/traffic/profile';

async function send(method: string, path: string, body?: unknown, base?: Pin): Promise<Response> {
  const headers = new Headers({ [CSRF_HEADER]: '1' });
  if (body !== undefined) headers.set('content-type', 'application/json');
  if (base) headers.set('if-match', `"${base.version}"`);
  const response = await fetch(`/api/v1${path}`, { method, headers, body: JSON.stringify(body) }).catch(() => {
    throw new Error('The Headroom server does not answer. Check that it is running, and try again.');
  });
  if (response.ok) return response;
  const problem: { detail?: string } = await response.json().catch(() => ({}));
  throw new Error(problem.detail ?? `The server answered with status ${response.status}.`);
}

async function ask<Answer>(method: string, path: string, body?: unknown, base?: Pin): Promise<Answer> {
  return (await send(method, path, body, base)).json();
}

export interface ListQuery {
  q?: string;
  builtIn?: boolean;
  limit: number;
  offset?: number;
}

export interface Collection<Document, Item extends Entry> {
  noun: 'device' | 'profile' | 'plan';
  list: (query: ListQuery) => Promise<Page<Item>>;
  get: (id: string) => Promise<Stored<Document>>;
  create: (document: Document) => Promise<Item>;
  replace: (base: Pin, document: Document) => Promise<Item>;
  rename: (id: string, name: string) => Promise<Item>;
  duplicate: (id: string) => Promise<Item>;
  delete: (id: string) => Promise<unknown>;
}

function collection<Document, Item extends Entry>(
  noun: Collection<Document, Item>['noun'],
): Collection<Document, Item> {
  const at = (id: string): string => `/${noun}s/${encodeURIComponent(id)}`;
  const search = (query: ListQuery): URLSearchParams =>
    new URLSearchParams(Object.entries(query).map(([name, value]) => [name, String(value)]));
  return {
    noun,
    list: (query) => ask('GET', `/${noun}s?${search(query).toString()}`),
    get: (id) => ask('GET', at(id)),
    create: (document) => ask('POST', `/${noun}s`, document),
    replace: (base, document) => ask('PUT', at(base.id), document, base),
    rename: (id, name) => ask('PATCH', at(id), { name }),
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
  ...collection('device'),
  create: async (sheet) => (await addDevices([sheet]))[0],
};
export const profiles = collection<Profile, Entry>('profile');
export const plans = collection<Plan, PlanEntry>('plan');

export async function exportPrediction(
  { device, traffic, scenario }: Pick<Plan, 'device' | 'traffic' | 'scenario'>,
  format: ExportFormat,
): Promise<Blob> {
  return (await send('POST', `/predictions?format=${format}`, { device, traffic, scenario })).blob();
}

export { ask, send };
