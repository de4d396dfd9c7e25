/**
 * The routes for signing in, sharing and administering.
 * They are apart from the others to keep the first page small.
 */
import type {
  Account,
  AccountChange,
  AuditEvent,
  IssuedToken,
  Login,
  NewAccount,
  NewToken,
  PasswordChange,
  Session,
  Share,
  Token,
  Vendor,
} from '../../shared/api/accounts';
import type { DeviceEntry, Page, Paging } from '../../shared/api/stored';
import { ask, send, withQuery } from './transport';

function listOf<Item>(path: string): (paging: Paging) => Promise<Page<Item>> {
  return (paging) => ask('GET', withQuery(path, paging));
}

export const session = {
  signIn: (login: Login): Promise<Session> => ask('POST', '/session', login),
  signOut: (): Promise<unknown> => send('DELETE', '/session'),
  changePassword: (change: PasswordChange): Promise<unknown> => send('PUT', '/session/password', change),
};

export const accounts = {
  list: listOf<Account>('/accounts'),
  create: (account: NewAccount): Promise<Account> => ask('POST', '/accounts', account),
  change: (id: string, change: AccountChange): Promise<Account> => ask('PATCH', `/accounts/${id}`, change),
};

export const tokens = {
  list: listOf<Token>('/tokens'),
  create: (token: NewToken): Promise<IssuedToken> => ask('POST', '/tokens', token),
  revoke: (id: string): Promise<unknown> => send('DELETE', `/tokens/${id}`),
};

export const listVendors = listOf<Vendor>('/vendors');
export const listAudit = listOf<AuditEvent>('/audit');

export const links = {
  create: (noun: string, id: string): Promise<Share> => ask('POST', `/${noun}s/${id}/share`),
  revoke: (noun: string, id: string): Promise<unknown> => send('DELETE', `/${noun}s/${id}/share`),
};

export const withdrawals = {
  withdraw: (id: string, reason: string): Promise<DeviceEntry> => ask('PUT', `/devices/${id}/withdrawal`, { reason }),
  reinstate: (id: string): Promise<DeviceEntry> => ask('DELETE', `/devices/${id}/withdrawal`),
};
