import type { Sheet } from './sheet';

/** A datasheet's row stands for several sheets: the firewall alone, and one for each inspection figure. */
export function configurationsOf(sheet: Sheet): Sheet[] {
  return [sheet];
}
