import type { ReactElement } from 'react';
import { useRevalidator, useRouteError } from 'react-router';
import { hasStatus } from '../api/transport';
import { ErrorPage } from '../layout';
import { useSession } from './session';
import { SignInPanel } from './signed-in';

/** The server does not admit that a private document exists, so to an anonymous visitor "not found" may mean "sign in". */
export function PrivateError(): ReactElement | null {
  const error = useRouteError();
  const { revalidate } = useRevalidator();
  const { isPending, isAnonymous } = useSession();
  if (isPending) return null;
  if (!isAnonymous || !hasStatus(error, 404)) return <ErrorPage />;
  return (
    <SignInPanel
      invitation="This is private, or has been deleted. Sign in if it is yours, or ask its owner to share it."
      onSignedIn={revalidate}
    />
  );
}
