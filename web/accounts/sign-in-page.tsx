import { Paper } from '@mantine/core';
import type { ReactElement } from 'react';
import { Navigate, useLocation } from 'react-router';
import { Loading } from '../components/loading';
import { Page } from '../components/page';
import { useSession } from './session';
import { SignInForm, type SignInFormProps } from './sign-in-form';

export function SignInPanel(props: SignInFormProps): ReactElement {
  return (
    <Page title="Sign in" width={400}>
      <Paper withBorder p="md" radius="md">
        <SignInForm {...props} />
      </Paper>
    </Page>
  );
}

export function SignInPage(): ReactElement {
  const { isPending, isAnonymous } = useSession();
  // In the history's state and not in the address, so that no link can choose where a sign-in leads.
  const from: string = useLocation().state?.from ?? '/';
  if (isPending) return <Loading />;
  if (!isAnonymous) return <Navigate to={from} replace />;
  return <SignInPanel invitation="With an account you can save plans, profiles and devices, and share them." />;
}
