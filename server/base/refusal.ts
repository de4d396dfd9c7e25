/** A request that is not carried out, though its input is valid. routes/problems.ts gives each reason its HTTP status. */

export type Reason =
  | 'unauthenticated'
  | 'forbidden'
  | 'not-found'
  | 'conflict'
  | 'version-needed'
  | 'too-slow'
  | 'too-large'
  | 'too-costly'
  | 'too-many'
  | 'client-left'
  | 'unavailable'
  | 'disk-full';

/** Its message is meant for the user. */
export class Refusal extends Error {
  constructor(
    readonly reason: Reason,
    message: string,
    readonly retryAfterSeconds?: number,
  ) {
    super(message);
  }
}

export function tooMany(what: string, waitMilliseconds: number): Refusal {
  const seconds = Math.max(1, Math.ceil(waitMilliseconds / 1000));
  return new Refusal('too-many', `Too many ${what}. Try again in ${seconds} s.`, seconds);
}

export function clientLeft(): Refusal {
  return new Refusal('client-left', 'The client closed the connection.');
}
