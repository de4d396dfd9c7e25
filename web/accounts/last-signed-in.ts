/** Who was signed in, in this tab, and has not signed out. It tells a session that ran out from one that never began. */
import { keep, kept } from '../tab-storage';

const KEY = 'signedIn';

export function noteSignedIn(name: string): void {
  keep(KEY, name);
}

export function lastSignedIn(): string | null {
  return kept<string>(KEY);
}
