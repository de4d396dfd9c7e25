/** Keeps a keyboard's or a screen reader's place when what had the focus goes away. */
import { useEffect, useRef, useState } from 'react';
import { NavigationType, useLocation, useNavigationType } from 'react-router';

export const MAIN_ID = 'content';

export function focusMain(): void {
  document.getElementById(MAIN_ID)?.focus({ preventScroll: true });
}

/** A new page starts at its top, unless it has put the focus somewhere itself. */
export function useFocusOnNavigation(): void {
  const location = useLocation();
  const isBack = useNavigationType() === NavigationType.Pop;
  const last = useRef(location);
  useEffect(() => {
    const from = last.current;
    last.current = location;
    if (from === location || location.hash) return;
    const { activeElement, body } = document;
    const isInHeader = activeElement?.closest('header') && from.pathname !== location.pathname;
    if (activeElement !== body && !isInHeader) return;
    focusMain();
    if (!isBack) scrollTo(0, 0);
  }, [location, isBack]);
}

/** When the component unmounts, the focus returns to the element that had it before. */
export function useFocusReturn(): void {
  const [opener] = useState(() => document.activeElement);
  useEffect(
    () => () => {
      if (document.activeElement !== document.body) return;
      if (opener instanceof HTMLElement) opener.focus();
      if (document.activeElement === document.body) focusMain();
    },
    [opener],
  );
}
