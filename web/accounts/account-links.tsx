import { Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useEffect, type ReactElement } from 'react';
import { NavLink, useLocation, useNavigate } from 'react-router';
import type { Session } from '../../shared/api/accounts';
import { session } from '../api/accounts';
import { queryClient, SESSION_KEY } from '../api/queries';
import { Dialog } from '../components/dialog';
import { ErrorAlert } from '../components/error-alert';
import { forgetLastingState } from '../lasting-state';
import { forgetAll } from '../tab-storage';
import { endOffer } from '../undo/offer';
import { noteSignedIn } from './last-signed-in';
import { useSession } from './session';
import { SignInPrompt } from './sign-in-prompt';

const SIGN_IN = '/sign-in';

function SignInLink(): ReactElement {
  const { pathname, search, state } = useLocation();
  return (
    <NavLink to={SIGN_IN} state={pathname === SIGN_IN ? state : { from: pathname + search }} className="nav-link">
      Sign in
    </NavLink>
  );
}

/** Leaves nothing of the account in this tab, for whoever uses it next. */
function SignOutButton(): ReactElement {
  const navigate = useNavigate();
  const signOut = useMutation({
    async mutationFn() {
      await endOffer();
      await session.signOut();
      forgetAll();
      forgetLastingState();
      queryClient.setQueryData<Session>(SESSION_KEY, { accounts: true, account: null });
      queryClient.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== SESSION_KEY[0] });
      await navigate(SIGN_IN);
    },
  });
  return (
    <>
      <button type="button" className="nav-link" onClick={() => signOut.mutate()}>
        Sign out
      </button>
      {signOut.isError && (
        <Dialog title="You are still signed in" onClose={signOut.reset}>
          <ErrorAlert error={signOut.error} />
        </Dialog>
      )}
    </>
  );
}

/** The header's entries on a server with accounts. */
export function AccountLinks(): ReactElement {
  const { account } = useSession();
  const name = account?.name;
  useEffect(() => {
    if (name !== undefined) noteSignedIn(name);
  }, [name]);
  return (
    <>
      {account?.role === 'vendor' && (
        <NavLink to="/publish" className="nav-link">
          Publish
        </NavLink>
      )}
      {account?.role === 'administrator' && (
        <NavLink to="/administration" className="nav-link">
          Administration
        </NavLink>
      )}
      {account ? (
        <>
          <NavLink to="/account" className="nav-link" aria-label={`Account of ${account.name}`}>
            <Text span inherit truncate display="block" maw={160}>
              {account.name}
            </Text>
          </NavLink>
          <SignOutButton />
        </>
      ) : (
        <SignInLink />
      )}
      <SignInPrompt />
    </>
  );
}
