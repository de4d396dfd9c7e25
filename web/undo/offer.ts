/** The offer to undo the user's last destructive action. There is at most one at a time. */
import { createContext, useSyncExternalStore } from 'react';

interface Store<Value> {
  get: () => Value;
  set: (value: Value) => void;
  subscribe: (listener: () => void) => () => void;
}

/** A value that outlives the component that set it. */
export function createStore<Value>(initial: Value): Store<Value> {
  let current = initial;
  const listeners = new Set<() => void>();
  return {
    get: () => current,
    set(value) {
      current = value;
      for (const listener of listeners) listener();
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}

export function useStore<Value>({ subscribe, get }: Store<Value>): Value {
  return useSyncExternalStore(subscribe, get);
}

export interface Offer {
  /** What was done. */
  message: string;
  undo: () => void;
  /** Really does it, for an action that has only been shown as done. Runs when the offer ends. */
  commit?: () => Promise<void>;
}

export const offered = createStore<(Offer & { serial: number; pathname: string }) | null>(null);
/** Why the last commit failed. */
export const failure = createStore<string | null>(null);

let offers = 0;

export async function endOffer(): Promise<void> {
  const offer = offered.get();
  offered.set(null);
  await offer?.commit?.();
}

export function offerUndo(offer: Offer): void {
  void endOffer();
  offered.set({ ...offer, serial: offers++, pathname: location.pathname });
}

export function takeOffer(): void {
  const offer = offered.get();
  offered.set(null);
  offer?.undo();
}

/** Gives a function that restores the whole form. Undo needs it, since removing a row may change other fields too. */
export const RestoreContext = createContext<(() => void) | null>(null);
