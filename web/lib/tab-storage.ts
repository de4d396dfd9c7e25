/** What a browser tab remembers between pages and reloads, until it closes or its user signs out. */
import { useRef, useState } from 'react';
import { FORMAT_VERSION } from '../../shared/base/limits';

const PREFIX = `headroom.${FORMAT_VERSION}.`;
/** A copy of everything, for when the browser's storage is off or full. */
const inMemory = new Map<string, string>();
/** Stands for NaN, which JSON lacks. It starts with a NUL, so no typed text can be mistaken for it. */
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

/** The keys that the storage had no room for, which a reload would lose. */
const onlyInMemory = new Set<string>();

export function wouldLoseOnReload(): boolean {
  return onlyInMemory.size > 0;
}

/** @param smaller Is stored instead if the storage has no room for the whole value. */
export function keep(key: string, value: unknown, smaller?: unknown): void {
  const text = textOf(value);
  inMemory.set(key, text);
  if (store(key, text) || (smaller && store(key, textOf(smaller))) || value === null) onlyInMemory.delete(key);
  else onlyInMemory.add(key);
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

/**
 * A form's fields, which are still there after a visit to another page or a reload. They must survive JSON, as NaN does
 * here. The second item changes some of them.
 */
export function useKeptState<Value extends object>(
  key: string,
  initial: Value,
): [Value, (change: Partial<Value>) => void] {
  const [value, setValue] = useState<Value>(() => ({ ...initial, ...kept<Value>(key) }));
  const latest = useRef(value);
  const update = (change: Partial<Value>): void => {
    latest.current = { ...latest.current, ...change };
    // Not in an effect, since a file or a request may be finished only after its form has been left.
    keep(key, latest.current);
    setValue(latest.current);
  };
  return [value, update];
}

const resets: (() => void)[] = [];

/**
 * Makes a hook for one component's fields, which are still there when the user comes back from another page.
 * They may hold files, which the tab's storage cannot, so a reload loses them.
 */
export function lastingState<Value extends object>(initial: Value): () => [Value, (change: Partial<Value>) => void] {
  let last = initial;
  resets.push(() => (last = initial));
  return function useLastingState() {
    const [value, setValue] = useState(last);
    return [value, (change) => setValue((last = { ...last, ...change }))];
  };
}

export function forgetAll(): void {
  for (const reset of resets) reset();
  inMemory.clear();
  onlyInMemory.clear();
  try {
    sessionStorage.clear();
  } catch {
    // Storage that is off holds nothing.
  }
}
