/** Accounts for the cases that need them, made as an administrator would make them. */
import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { CSRF_HEADER, type Login, type Role } from '../../shared/api/accounts';
import { accepted, type Send } from './client';
import { HEADROOM } from './server';
import type { Store } from './stores';

export function createAccount({ data, env }: Store, name: string, role: Role = 'member'): Login {
  const password = randomUUID();
  const [node = '', ...program] = HEADROOM;
  const create = ['account', 'create', name, '--role', role, '--password-stdin', '--data', data];
  execFileSync(node, [...program, ...create], { input: password, stdio: 'pipe', env: { ...process.env, ...env } });
  return { name, password };
}

/** @returns The headers of the new session. */
export async function signIn(send: Send, login: Login): Promise<Record<string, string>> {
  const { headers } = accepted(await send('POST', '/session', login));
  return { cookie: headers['set-cookie']?.[0]?.split(';')[0] ?? '', [CSRF_HEADER]: '1' };
}

export function sendingWith(send: Send, session: Record<string, string>): Send {
  return (method, path, body, headers) => send(method, path, body, { ...session, ...headers });
}
