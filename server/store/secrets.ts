/** Passwords, API tokens, session ids and share links. None of them is stored, only its hash. */
import { createHash, randomBytes, scrypt, timingSafeEqual } from 'node:crypto';

const SECRET_BYTES = 32;

/** For a token, a session or a link. It is too random to guess, so the fast `digest` is enough to protect it. */
export function newSecret(): string {
  return randomBytes(SECRET_BYTES).toString('base64url');
}

export function digest(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}

interface Cost {
  N: number;
  r: number;
  p: number;
}

/** One of the settings in OWASP's Password Storage Cheat Sheet. It takes 32 MiB. */
const COST: Cost = { N: 2 ** 15, r: 8, p: 3 };
const SALT_BYTES = 16;
const KEY_BYTES = 32;

function deriveKey(password: string, salt: Buffer, cost: Cost): Promise<Buffer> {
  const options = { ...cost, maxmem: 256 * cost.N * cost.r };
  return new Promise((resolve, reject) => {
    // Keyboards disagree on how to encode an accent.
    scrypt(password.normalize('NFKC'), salt, KEY_BYTES, options, (error, key) =>
      error ? reject(error) : resolve(key),
    );
  });
}

/** `scrypt$N$r$p$SALT$KEY`, so that a later version can raise the cost and still read it. */
function encode(salt: Buffer, key: Buffer): string {
  return ['scrypt', COST.N, COST.r, COST.p, salt.toString('base64'), key.toString('base64')].join('$');
}

export async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(SALT_BYTES);
  return encode(salt, await deriveKey(password, salt, COST));
}

const MATCHES_NOTHING = encode(randomBytes(SALT_BYTES), randomBytes(KEY_BYTES));

/** With no hash it takes just as long, so that the time does not reveal which accounts exist. */
export async function verifyPassword(password: string, hash = MATCHES_NOTHING): Promise<boolean> {
  const [, N, r, p, salt = '', key = ''] = hash.split('$');
  const derived = await deriveKey(password, Buffer.from(salt, 'base64'), { N: Number(N), r: Number(r), p: Number(p) });
  return timingSafeEqual(derived, Buffer.from(key, 'base64'));
}
