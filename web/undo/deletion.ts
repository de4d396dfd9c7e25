/**
 * A deletion hides its document at once, and is sent when the offer to undo it ends.
 * So undoing keeps its id, history and links.
 */
import type { Entry, Page } from '../../shared/api/stored';
import { messageOf } from '../../shared/base/errors';
import { queryClient } from '../api/cache';
import { hasStatus } from '../api/transport';
import { createStore, failure, offerUndo, useStore } from './offer';

const hiddenIds = createStore<readonly string[]>([]);

export function deleteWithUndo(entry: Entry, consequence: string, remove: (entry: Entry) => Promise<unknown>): void {
  const { id, name } = entry;
  // A second offer would end the first, and so send the deletion that it then offered to undo.
  if (hiddenIds.get().includes(id)) return;
  const show = (): void => hiddenIds.set(hiddenIds.get().filter((other) => other !== id));
  hiddenIds.set([...hiddenIds.get(), id]);
  offerUndo({
    message: `Deleted ${name}. ${consequence}`,
    undo: show,
    async commit() {
      try {
        await remove(entry);
      } catch (error) {
        if (!hasStatus(error, 404)) {
          failure.set(`${name} was not deleted. ${messageOf(error)}`);
          show();
        }
      }
      await queryClient.invalidateQueries();
    },
  });
}

export function useWithoutDeleted<Item extends { id: string }>(page: Page<Item> | undefined): Page<Item> | undefined {
  const hidden = useStore(hiddenIds);
  if (!page) return undefined;
  const items = page.items.filter(({ id }) => !hidden.includes(id));
  return { items, total: page.total - (page.items.length - items.length) };
}
