/**
 * A deletion hides its document at once, and is sent when the offer to undo it ends.
 * So undoing keeps its id, history and links.
 */
import type { Entry, Page } from '../../shared/api/stored';
import { messageOf } from '../../shared/base/errors';
import { queryClient } from '../api/queries';
import { hasStatus } from '../api/transport';
import { createStore, failure, offerUndo, useStore } from './offer';

const hiddenIds = createStore<readonly string[]>([]);

export function deleteWithUndo(
  { id, name }: Entry,
  consequence: string,
  remove: (id: string) => Promise<unknown>,
): void {
  const show = (): void => hiddenIds.set(hiddenIds.get().filter((other) => other !== id));
  hiddenIds.set([...hiddenIds.get(), id]);
  offerUndo({
    message: `Deleted ${name}. ${consequence}`,
    undo: show,
    async commit() {
      try {
        await remove(id);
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
