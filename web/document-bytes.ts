import { LIMITS } from '../shared/limits';

/** Reading stops just past the limit for a document, which the length then shows. */
export async function documentBytesOf(file: Blob): Promise<Uint8Array> {
  return new Uint8Array(await file.slice(0, LIMITS.documentBytes + 1).arrayBuffer());
}
