import { Button, CloseButton, Group, Paper, Text } from '@mantine/core';
import { useWindowEvent } from '@mantine/hooks';
import { useEffect, useId, useRef, type ReactElement } from 'react';
import { useLocation } from 'react-router';
import { useFocusReturn } from '../lib/focus';
import { endOffer, failure, offered, takeOffer, useStore, type Offer } from './offer';

const OFFER_MS = 10_000;

const BAR = { className: 'undo-bar panel', withBorder: true, shadow: 'lg', p: 'xs', radius: 'md' };

function OfferBar({ offer }: { offer: Offer }): ReactElement {
  const button = useRef<HTMLButtonElement>(null);
  const messageId = useId();
  useFocusReturn();
  useEffect(() => {
    // The button that was pressed has usually gone with its row.
    button.current?.focus();
    const timer = setInterval(() => {
      if (!button.current?.parentElement?.matches(':hover, :has(:focus-visible)')) void endOffer();
    }, OFFER_MS);
    return () => clearInterval(timer);
  }, []);
  return (
    <Paper {...BAR}>
      <Group gap="xs" wrap="nowrap">
        <Text id={messageId} size="sm">
          {offer.message}
        </Text>
        <Button ref={button} size="xs" flex="none" aria-describedby={messageId} onClick={takeOffer}>
          Undo
        </Button>
        <CloseButton aria-label="Dismiss" onClick={() => void endOffer()} />
      </Group>
    </Paper>
  );
}

/** An offer ends when its page is left or hidden, or after a while if it has neither the pointer nor the focus. */
export function UndoBar(): ReactElement | null {
  const offer = useStore(offered);
  const reason = useStore(failure);
  const { pathname } = useLocation();
  useEffect(() => {
    if (offered.get()?.pathname !== pathname) void endOffer();
  }, [pathname]);
  useWindowEvent('pagehide', () => void endOffer());
  // A phone may close a hidden tab without another event.
  useWindowEvent('visibilitychange', () => {
    if (document.hidden && offer?.commit) void endOffer();
  });

  if (offer) return <OfferBar key={offer.serial} offer={offer} />;
  if (reason === null) return null;
  return (
    <Paper {...BAR}>
      <Group gap="xs" wrap="nowrap">
        <Text size="sm" role="alert" c="var(--mantine-color-error)">
          {reason}
        </Text>
        <CloseButton aria-label="Dismiss" onClick={() => failure.set(null)} />
      </Group>
    </Paper>
  );
}
