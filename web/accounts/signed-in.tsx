import type { ReactElement } from 'react';
import { Outlet } from 'react-router';
import { Loading } from '../components/loading';
import { onDemand } from '../components/on-demand';
import { useSession } from './session';

export const SignInPanel = onDemand(async () => (await import('./sign-in-page')).SignInPanel);

/** Where the server has accounts, an anonymous visitor gets the sign-in form in place of the pages below this route. */
export function SignedIn(): ReactElement {
  const { isPending, isAnonymous } = useSession();
  if (isPending) return <Loading />;
  if (!isAnonymous) return <Outlet />;
  return (
    <SignInPanel invitation="This page shows what belongs to your account. The planner and the devices need none." />
  );
}
