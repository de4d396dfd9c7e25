/** Stores sheets from the planner or from Calibrate. Publishing, or replacing a device, waits for a confirmation. */
import { useState, type ReactElement } from 'react';
import type { UploadedDevice } from '../../shared/api/stored';
import { formatList } from '../../shared/base/format';
import { groupBy } from '../../shared/base/collections';
import type { Sheet } from '../../shared/devices/sheet';
import { addDevices, previewDevices, type Audience } from '../api/documents';
import { onDemand } from '../components/status';
import type { ConfirmationProps } from './sheet-preview';

const ConfirmationDialog = onDemand(async () => (await import('./sheet-preview')).ConfirmationDialog);

interface SheetStoring {
  /** Gives no entries if the user cancels. */
  store: (sheets: readonly Sheet[], audience: Audience) => Promise<UploadedDevice[]>;
  dialog: ReactElement | null;
}

export function useSheetStoring(): SheetStoring {
  const [question, setQuestion] = useState<ConfirmationProps | null>(null);
  return {
    async store(sheets, audience) {
      const preview = await previewDevices(sheets, audience);
      if (audience === 'public' || preview.items.some(({ change }) => change === 'version')) {
        const isConfirmed = await new Promise<boolean>((onAnswer) => setQuestion({ sheets, preview, onAnswer }));
        setQuestion(null);
        if (!isConfirmed) return [];
      }
      return (await addDevices(sheets, audience)).items;
    },
    dialog: question && <ConfirmationDialog {...question} />,
  };
}

function verbFor({ change, published }: UploadedDevice): string {
  if (change === 'unchanged') return 'Already had';
  if (published) return 'Published';
  return change === 'new' ? 'Added' : 'Replaced';
}

/** Such as "Added Acme One. Replaced Acme Two." */
export function storedText(
  items: readonly UploadedDevice[],
  describe = (alike: UploadedDevice[]): string => formatList(alike.map(({ name }) => name)),
): string {
  return [...groupBy(items, verbFor)].map(([verb, alike]) => `${verb} ${describe(alike)}.`).join(' ');
}
