import { useEffect } from 'react';
import type { Pin } from '../../shared/catalogue/versions';
import { keep, kept } from '../tab-storage';

function keyOf(planId: string): string {
  return `base.${planId}`;
}

export function noteBase({ id, version }: Pin): void {
  keep(keyOf(id), version);
}

/** The version that the draft started from. A kept draft outlives a reload, which may bring a newer one. */
export function baseOf(saved: Pin): Pin {
  return { id: saved.id, version: kept<number>(keyOf(saved.id)) ?? saved.version };
}

/** @param isSaved Whether the draft is the saved plan, unchanged. */
export function useBaseVersion(saved: Pin | null, isSaved: boolean): void {
  useEffect(() => {
    if (saved) noteBase(isSaved ? saved : baseOf(saved));
  }, [saved, isSaved]);
}
