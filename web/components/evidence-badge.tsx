import type { ReactElement } from 'react';
import { EVIDENCE_LABELS, type Sheet } from '../../shared/devices/sheet';

/** Goes wherever a device is shown. */
export function EvidenceBadge({ evidence }: Pick<Sheet, 'evidence'>): ReactElement {
  return (
    <span className="evidence" data-evidence={evidence}>
      {EVIDENCE_LABELS[evidence]}
    </span>
  );
}
