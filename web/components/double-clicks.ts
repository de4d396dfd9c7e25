import { useWindowEvent } from '@mantine/hooks';

/**
 * Makes a double click on a control count as one click. The second would repeat the action, or land on whatever the
 * first has brought under the pointer: the next row's Delete, a dialog's confirmation, or its backdrop.
 */
export function useSingleClicks(): void {
  useWindowEvent(
    'click',
    (event) => {
      const { detail, target } = event;
      if (detail < 2 || !(target instanceof Element) || !target.closest('button, a, .mantine-Modal-overlay')) return;
      event.preventDefault();
      event.stopPropagation();
    },
    true,
  );
}
