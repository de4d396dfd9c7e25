import { getDefaultZIndex } from '@mantine/core';
import { useEffect, useState, type ReactElement } from 'react';
import { queryClient, SESSION_KEY } from '../api/queries';
import { setSignInPrompt } from '../api/transport';
import { Dialog } from '../components/dialog';
import { SignInForm } from './sign-in-form';

/** Opens over any page, and any other dialog, whose change needs a sign-in. */
export function SignInPrompt(): ReactElement | null {
  const [waiting, setWaiting] = useState<((isSignedIn: boolean) => void)[]>([]);
  useEffect(() => {
    setSignInPrompt(() => new Promise((resolve) => setWaiting((others) => [...others, resolve])));
    return () => setSignInPrompt(null);
  }, []);
  if (waiting.length === 0) return null;

  const answer = (isSignedIn: boolean): void => {
    for (const resolve of waiting) resolve(isSignedIn);
    setWaiting([]);
  };
  const cancel = (): void => {
    answer(false);
    void queryClient.invalidateQueries({ queryKey: SESSION_KEY });
  };
  return (
    <Dialog title="Sign in to continue" size="sm" zIndex={getDefaultZIndex('modal') + 1} onClose={cancel}>
      <SignInForm
        invitation="Saving needs an account. Predicting and exporting do not."
        onSignedIn={() => answer(true)}
      />
    </Dialog>
  );
}
