/** The one thing that can be undone just now. */
import { createStore } from './store';

export interface Offer {
  /** What was done. */
  message: string;
  undo: () => void;
  /** Makes it final, for an action that was only shown as done. */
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
