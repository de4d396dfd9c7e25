/** A refusal whose message is meant for the user. */
export class HttpError extends Error {
  constructor(
    readonly statusCode: number,
    message: string,
    readonly headers: Record<string, string> = {},
  ) {
    super(message);
  }
}

export function unauthorised(message: string): HttpError {
  return new HttpError(401, message, { 'www-authenticate': 'Bearer' });
}

export function tooMany(what: string, waitMilliseconds: number): HttpError {
  const seconds = Math.max(1, Math.ceil(waitMilliseconds / 1000));
  return new HttpError(429, `Too many ${what}. Try again in ${seconds} s.`, { 'retry-after': String(seconds) });
}

/** For a refusal after which the rest of the body is not worth waiting for. */
export const HANG_UP = { connection: 'close' };

/** The status that nginx logs for a request whose answer nobody waited for. */
export const CLIENT_LEFT = 499;

export function brokeOff(): HttpError {
  return new HttpError(CLIENT_LEFT, 'The client closed the connection.');
}
