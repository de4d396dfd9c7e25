/** Fills a database with one of everything, and records how it reads. */
import { CSRF_HEADER, type Login, type Role } from '../../../shared/accounts';
import { keysOf } from '../../../shared/collections';
import type { Page } from '../../../shared/stored';
import { VENDOR, type Documents } from './documents';
import { headroom, type Client } from './program';

export interface Stored {
  /** These open nothing but this fixture. */
  logins: Login[];
  token: string;
  /** What GET answered, to an account by its name, or with `null` to a visitor. */
  reads: { caller: string | null; path: string; answer: object }[];
  /** What a visitor must not find. */
  hidden: string[];
}

function loginOf(role: Role): Login {
  return { name: `Zoë the ${role}`, password: `a ${role}'s frozen pässword` };
}

async function addAccount(visitor: Client, data: string, role: Role, ...more: string[]): Promise<Client> {
  const login = loginOf(role);
  headroom(
    ['account', 'create', login.name, '--role', role, '--password-stdin', '--data', data, ...more],
    login.password,
  );
  const csrf = { [CSRF_HEADER]: '1' };
  const { headers } = await visitor.with(csrf).send('POST', '/session', login);
  return visitor.with({ ...csrf, cookie: headers.getSetCookie().join().replace(/;.*/, '') });
}

export async function fillStore(visitor: Client, data: string, documents: Documents): Promise<Stored> {
  const accounts = {
    administrator: await addAccount(visitor, data, 'administrator'),
    vendor: await addAccount(visitor, data, 'vendor', '--vendor', VENDOR),
    member: await addAccount(visitor, data, 'member'),
  };
  const { administrator, vendor, member } = accounts;
  const { token } = await vendor.json<{ token: string }>('POST', '/tokens', { label: 'Publishing' });
  const publish = async (sheet: object): Promise<string> => {
    const publisher = visitor.with({ authorization: `Bearer ${token}` });
    return `/devices/${(await publisher.json<Page<{ id: string }>>('POST', '/devices', sheet)).items[0]?.id}`;
  };
  const save = async (path: string, document: object): Promise<string> =>
    `${path}/${(await member.json<{ id: string }>('POST', path, document)).id}`;

  const published = await publish(documents['sheet-typed']);
  await publish({ ...documents['sheet-typed'], price: { amount: 1200, currency: 'EUR' } });
  const withdrawn = await publish(documents['sheet-datasheet']);
  await administrator.send('PUT', `${withdrawn}/withdrawal`, { reason: 'Its figures are disputed.' });
  const profile = await save('/profiles', documents['profile-imported']);
  const plan = await save('/plans', documents.plan);
  const link = await member.json<{ token: string }>('POST', `${plan}/share`);

  const paths: [Role | null, string[]][] = [
    [null, ['/devices?builtIn=false', `${published}@1`, published, `${published}/versions`, `/shared/${link.token}`]],
    ['administrator', ['/accounts', '/vendors', '/audit']],
    ['vendor', ['/tokens', withdrawn]],
    ['member', ['/profiles?builtIn=false', profile, '/plans', plan]],
  ];
  const reads = paths.flatMap(([role, own]) =>
    own.map(async (path) => ({
      caller: role && loginOf(role).name,
      path,
      answer: await (role ? accounts[role] : visitor).json('GET', path),
    })),
  );
  return { logins: keysOf(accounts).map(loginOf), token, reads: await Promise.all(reads), hidden: [profile, plan] };
}
