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
