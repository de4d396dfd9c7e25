/** Keeps values for as long as the browser tab lives. */
import { FORMAT_VERSION } from '../shared/base/limits';

const PREFIX = `headroom.${FORMAT_VERSION}.`;
/** Serves where the browser's storage is off or full. */
const inMemory = new Map<string, string>();
/** JSON has no NaN, and nobody can type a NUL. */
const NAN = '\0NaN';

function textOf(value: unknown): string {
  return JSON.stringify(value, (_, item: unknown) => (Number.isNaN(item) ? NAN : item));
}

function store(key: string, text: string): boolean {
  try {
    sessionStorage.removeItem(PREFIX + key);
    if (text !== 'null') sessionStorage.setItem(PREFIX + key, text);
    return true;
  } catch {
    return false;
  }
}

/** @param essence What is to outlast a reload, where the storage has no room for the whole value. */
export function keep(key: string, value: unknown, essence?: unknown): void {
  const text = textOf(value);
  inMemory.set(key, text);
  if (!store(key, text) && essence) store(key, textOf(essence));
}

/** Only `keep` writes these, so the caller knows the type. */
// oxlint-disable-next-line typescript/no-unnecessary-type-parameters
export function kept<Value>(key: string): Value | null {
  try {
    const text = inMemory.get(key) ?? sessionStorage.getItem(PREFIX + key) ?? 'null';
    return JSON.parse(text, (_, item: unknown) => (item === NAN ? NaN : item));
  } catch {
    return null;
  }
}

export function forgetAll(): void {
  inMemory.clear();
  try {
    sessionStorage.clear();
  } catch {
    // Storage that is off holds nothing.
  }
}
