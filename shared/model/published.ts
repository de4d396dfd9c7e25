/** A sheet as the papers' models alone would have it. */
import { memoised } from '../base/collections';
import type { Sheet } from '../devices/sheet';
import type { Terms } from './choices';
import { furtherTerms } from './ips-terms';

export function hasOurTerms({ firewall, ips }: Sheet): boolean {
  const hasClassTerms = ips?.classes.some((costs) => furtherTerms(costs, ips.rescan).length > 0);
  return Boolean(firewall?.perRuleSeconds) || Boolean(ips?.mixFactor?.value) || Boolean(hasClassTerms);
}

/** Our terms take over part of the packet costs, so a fitted IPS keeps a plain fit of the same runs for this. */
export const publishedSheet = memoised((sheet: Sheet): Sheet => {
  if (!hasOurTerms(sheet)) return sheet;
  const { firewall, ips, publishedFit } = sheet;
  const plain = { perFlowSeconds: null, perByteSeconds: null, depthSteps: [], perRescannedByteSeconds: null };
  return {
    ...sheet,
    firewall: firewall && { ...firewall, perRuleSeconds: null },
    ips: ips && {
      ...ips,
      mixFactor: null,
      classes: (publishedFit?.classes ?? ips.classes).map((costs) => ({ ...costs, ...plain })),
    },
    accuracy: publishedFit?.accuracy ?? null,
    publishedFit: null,
  };
});

export function sheetInUse(sheet: Sheet, { terms }: { terms: Terms }): Sheet {
  return terms === 'published' ? publishedSheet(sheet) : sheet;
}
