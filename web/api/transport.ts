/** Sends requests to the API, and turns its problem documents into errors. */
import { CSRF_HEADER } from '../../shared/api/accounts';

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

/** Resolves to whether the visitor did sign in. */
type SignInPrompt = () => Promise<boolean>;
let signInPrompt: SignInPrompt | null = null;

/**
 * A change that the server refuses with 401 waits for this prompt and is then sent again, so no page loses its
 * work.
 */
export function setSignInPrompt(prompt: SignInPrompt | null): void {
  signInPrompt = prompt;
}

/** @param version The one that a change starts from. If the server has a newer one, it answers 409. */
export async function send(method: string, path: string, body?: unknown, version?: number): Promise<Response> {
  const headers = new Headers({ [CSRF_HEADER]: '1' });
  if (body !== undefined) headers.set('content-type', 'application/json');
  if (version !== undefined) headers.set('if-match', `"${version}"`);
  // `keepalive`, because a deletion may be sent as the page closes.
  const request = { method, headers, body: JSON.stringify(body), keepalive: method === 'DELETE' };
  const response = await fetch(`/api/v1${path}`, request).catch(() => {
    throw new Error('The Headroom server does not answer. Check that it is running, and try again.');
  });
  if (response.ok) return response;
  if (response.status === 401 && method !== 'GET' && path !== '/session') {
    if (await signInPrompt?.()) return send(method, path, body, version);
    throw new ApiError(401, 'Nothing was saved. Sign in, and try again.');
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
