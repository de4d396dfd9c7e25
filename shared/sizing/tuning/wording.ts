/** A change's gain in words, the same on the page and on paper. */
import { formatNumber, formatPercent } from '../../format';
import { boundedRate, inSentence } from '../../report/summary';
import type { Outlook, Remedy } from './result';

export const REMEDIES_TITLE = 'What would make it fit';

function loadOf({ utilisation, capacity, range }: Outlook): string {
  if (utilisation === null) return '';
  const isDoubtful = utilisation <= 1 && utilisation * capacity.bitsPerSecond > range.lowBitsPerSecond;
  return ` The demand takes ${formatPercent(utilisation)} of it${isDoubtful ? ', which is above the low end of the range' : ''}.`;
}

export function gainOf({ outlook, gainFactor }: Remedy): string {
  if (!outlook) return 'Each further sensor adds at most what this one carries.';
  const gain = gainFactor === null ? '' : `, ${formatNumber(gainFactor, 3)} times as much`;
  return `The capacity becomes ${inSentence(boundedRate(outlook.capacity.bitsPerSecond, outlook))}${gain}.${loadOf(outlook)}`;
}

export function outcomeOf({ suffices }: Remedy): string {
  if (suffices === null) return 'To be sized';
  return suffices ? 'Fits' : 'Not enough alone';
}
