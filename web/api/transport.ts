/** Sends requests to the API, and turns its problem documents into errors. */
import { CSRF_HEADER, type Session } from '../../shared/api/accounts';
import { queryClient, SESSION_KEY } from './cache';

class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export function hasStatus(error: unknown, ...statuses: number[]): boolean {
  return error instanceof ApiError && statuses.includes(error.status);
}

/** `null` for a document that has been deleted, or that this visitor may not see. */
export function unlessGone<Answer>(request: Promise<Answer>): Promise<Answer | null> {
  return request.catch((error: unknown) => {
    if (hasStatus(error, 404)) return null;
    throw error;
  });
}

export const SESSION_QUERY = { queryKey: SESSION_KEY, queryFn: (): Promise<Session> => ask('GET', '/session') };

/** Asks the server whether it wants a sign-in, since a session can end at any time. */
export async function isSignedOut(): Promise<boolean> {
  if (queryClient.getQueryData<Session>(SESSION_KEY)?.accounts === false) return false;
  const { accounts, account } = await queryClient.fetchQuery(SESSION_QUERY);
  return accounts && account === null;
}

type SignInPrompt = () => Promise<boolean>;
let signInPrompt: SignInPrompt | null = null;

/**
 * A change that the server refuses with 401 waits for this prompt and is then sent again, so no page loses its
 * work.
 */
export function setSignInPrompt(prompt: SignInPrompt | null): void {
  signInPrompt = prompt;
}

/** Resolves to whether the visitor did sign in. */
export async function promptSignIn(): Promise<boolean> {
  return (await signInPrompt?.()) ?? false;
}

const NOT_SAVED = 'Nothing was saved. Sign in, and try again.';

export async function requireSignIn(): Promise<void> {
  if ((await isSignedOut()) && !(await promptSignIn())) throw new ApiError(401, NOT_SAVED);
}

/** @param version The one that a change starts from. If the server has a newer one, it answers 409. */
export async function send(method: string, path: string, body?: unknown, version?: number): Promise<Response> {
  const headers = new Headers({ [CSRF_HEADER]: '1' });
  if (body !== undefined) headers.set('content-type', 'application/json');
  if (version !== undefined) headers.set('if-match', `"${version}"`);
  // `keepalive`, because a deletion may be sent as the page closes.
  const request = { method, headers, body: JSON.stringify(body), keepalive: method === 'DELETE' };
  // Once a session has ended, a list is not refused, but leaves out what is private. So no page gets its answer before
  // it can know who was asking. If the check fails, the request's own outcome says more.
  const isPersonal = method === 'GET' && path !== '/session' && queryClient.getQueryData<Session>(SESSION_KEY)?.account;
  const sessionCheck = isPersonal && isSignedOut().catch(() => null);
  const response = await fetch(`/api/v1${path}`, request).catch(() => {
    throw new Error('The Headroom server does not answer. Check that it is running, and try again.');
  });
  await sessionCheck;
  if (response.ok) return response;
  if (response.status === 401 && method !== 'GET' && path !== '/session') {
    if (await promptSignIn()) return send(method, path, body, version);
    throw new ApiError(401, NOT_SAVED);
  }
  const problem: { detail?: string } = await response.json().catch(() => ({}));
  throw new ApiError(response.status, problem.detail ?? `The server answered with status ${response.status}.`);
}

export async function ask<Answer>(...request: Parameters<typeof send>): Promise<Answer> {
  return (await send(...request)).json();
}

export function withQuery(path: string, query: object): string {
  const search = new URLSearchParams(Object.entries(query).map(([name, value]) => [name, String(value)]));
  return `${path}?${search.toString()}`;
}
