/** Versions of documents: the built-in ones at `id@version`, and the pin that a plan keeps of its copy. */
import { z } from 'zod';
import { groupBy, maxBy } from '../base/collections';
import { nameSchema } from '../base/schema';

/** A document that ships with Headroom. Its version goes up whenever its figures change. */
export interface BuiltIn<Document> {
  id: string;
  version: number;
  document: Document;
}

/** The newest version of a built-in document, which lists show. */
export interface Newest<Document> extends BuiltIn<Document> {
  /** Every released version, newest first. Scripts and plans may have pinned any of them. */
  versions: readonly BuiltIn<Document>[];
}

/** The built-in documents of one kind, which may be slow to read. */
export interface BuiltIns<Document> {
  all: () => readonly Newest<Document>[];
  /** A few of them, among which is the one with this id, if there is one. */
  near: (reference: string) => readonly Newest<Document>[];
}

/** One entry for each id, in the order in which the ids first appear. */
export function newestOf<Entry extends BuiltIn<unknown>>(entries: readonly Entry[]): (Entry & { versions: Entry[] })[] {
  return [...groupBy(entries, ({ id }) => id).values()].map((versions) => ({
    ...maxBy(versions, ({ version }) => version),
    versions: versions.toSorted((a, b) => b.version - a.version),
  }));
}

/** `id`, or `id@version` to pin a version. */
export function parseReference(reference: string): { id: string; version: number | null } {
  const [, id, version] = /^(.+)@(\d{1,9})$/.exec(reference) ?? [];
  return id === undefined ? { id: reference, version: null } : { id, version: Number(version) };
}

/** Newest first. None for an id that is not built in. */
export function versionsOf<Document>(builtIns: readonly Newest<Document>[], id: string): readonly BuiltIn<Document>[] {
  return builtIns.find((entry) => entry.id === id)?.versions ?? [];
}

export function findBuiltIn<Document>(
  builtIns: readonly Newest<Document>[],
  reference: string,
): BuiltIn<Document> | undefined {
  const { id, version } = parseReference(reference);
  return versionsOf(builtIns, id).find((entry) => version === null || version === entry.version);
}

/** The version of a stored document that a copy was made from. */
export const pinSchema = z.strictObject({ id: nameSchema, version: z.int().min(1) });
export type Pin = z.infer<typeof pinSchema>;

export interface CheckedPin extends Pin {
  /** Whether the copy differs from that version. It is left out where that version is not at hand. */
  isEdited?: boolean;
  /** The current version, where that is a later one and differs. */
  replacedBy?: number;
}
