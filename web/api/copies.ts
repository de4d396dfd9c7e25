import type { Entry } from '../../shared/api/stored';
import type { Collection } from './client';

/** Saves a changed document beside its original. The server names the copy, and keeps it private. */
export async function saveCopy<Document, Item extends Entry>(
  collection: Collection<Document, Item>,
  originalId: string,
  changed: Document,
): Promise<Item> {
  const { nameField } = collection;
  const copy = await collection.get((await collection.duplicate(originalId)).id);
  return collection.replace(copy, { ...changed, [nameField]: copy.document[nameField] });
}
