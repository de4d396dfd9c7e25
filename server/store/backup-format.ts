/** A backup is JSON Lines: a header, a line for each row, and an end record with the SHA-256 of all that precedes it. */
import { createHash } from 'node:crypto';
import { z } from 'zod';
import { InputError } from '../../shared/base/errors';
import { FORMAT_VERSION, LIMITS } from '../../shared/base/limits';
import type { Chunks } from '../../shared/import/input/chunks';

const headerSchema = z.object({
  formatVersion: z.int(),
  kind: z.literal('backup'),
  /** The last migration applied, which fixes the tables and columns of the rows. */
  migration: z.string(),
  createdAt: z.string(),
});
export type Header = z.infer<typeof headerSchema>;

const entrySchema = z.object({
  table: z.string(),
  row: z.record(z.string(), z.union([z.string(), z.number(), z.null()])),
});
export type Entry = z.infer<typeof entrySchema>;

const endSchema = z.object({ kind: z.literal('end'), sha256: z.string() });

interface Backup {
  header: Header;
  entries: AsyncIterable<Entry>;
}

/** The largest document, with room for its escapes. */
const MAX_LINE_BYTES = 8 * LIMITS.documentBytes;
const NEWLINE = 0x0a;

export const FROM_NEWER_VERSION = 'This backup was written by a newer Headroom. Upgrade to restore it.';
const NOT_A_BACKUP = 'This is not a Headroom backup. Give a file that "headroom backup" wrote, not compressed.';

export function damaged(fault: string): InputError {
  return new InputError(`This backup is damaged: ${fault}. Nothing was restored. Use another copy.`);
}

export async function* encodeBackup({ header, entries }: Backup): AsyncGenerator<string> {
  const hash = createHash('sha256');
  const lineOf = (record: object): string => {
    const line = `${JSON.stringify(record)}\n`;
    hash.update(line);
    return line;
  };
  yield lineOf(header);
  for await (const entry of entries) yield lineOf(entry);
  yield `${JSON.stringify({ kind: 'end', sha256: hash.digest('hex') })}\n`;
}

/** Each with its newline. Node's readline would also split at U+2028, which a name may hold. */
async function* linesOf(chunks: Chunks): AsyncGenerator<Buffer, undefined> {
  let pending = Buffer.alloc(0);
  for await (const chunk of chunks) {
    pending = Buffer.concat([pending, chunk]);
    for (let length; (length = pending.indexOf(NEWLINE) + 1) > 0; pending = pending.subarray(length)) {
      yield pending.subarray(0, length);
    }
    if (pending.length > MAX_LINE_BYTES) throw new InputError(NOT_A_BACKUP);
  }
  if (pending.length > 0) yield pending;
}

function jsonIn(line: Buffer): unknown {
  try {
    return JSON.parse(line.toString());
  } catch {
    return undefined;
  }
}

function headerIn(line: Buffer): Header {
  const record = jsonIn(line);
  const stamp = headerSchema.pick({ formatVersion: true, kind: true }).safeParse(record).data;
  if (stamp && stamp.formatVersion > FORMAT_VERSION) throw new InputError(FROM_NEWER_VERSION);
  const header = headerSchema.safeParse(record).data;
  if (!header) throw new InputError(NOT_A_BACKUP);
  return header;
}

async function* entriesIn(lines: AsyncGenerator<Buffer>, headerLine: Buffer): AsyncGenerator<Entry> {
  const hash = createHash('sha256').update(headerLine);
  let lineNumber = 1;
  for await (const line of lines) {
    lineNumber++;
    const record = entrySchema.or(endSchema).safeParse(jsonIn(line)).data;
    if (!record) throw damaged(line.at(-1) === NEWLINE ? `line ${lineNumber} cannot be read` : 'it is cut short');
    if ('sha256' in record) {
      if (record.sha256 !== hash.digest('hex')) throw damaged('its checksum does not match');
      if (!(await lines.next()).done) throw damaged(`it goes on after its end, at line ${lineNumber}`);
      return;
    }
    hash.update(line);
    yield record;
  }
  throw damaged('it is cut short');
}

/** The entries can be trusted only once the last has been read without an error. */
export async function decodeBackup(chunks: Chunks): Promise<Backup> {
  const lines = linesOf(chunks);
  const { value: first } = await lines.next();
  if (!first) throw new InputError('This file is empty.');
  return { header: headerIn(first), entries: entriesIn(lines, first) };
}
