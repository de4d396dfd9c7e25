import { Anchor, Button, Group, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { Link, useRevalidator, useRouteError } from 'react-router';
import { messageOf } from '../shared/base/errors';
import { useSession } from './accounts/session';
import { SignInPanel } from './accounts/signed-in';
import { hasStatus } from './api/transport';
import { Loading } from './components/loading';
import { Page } from './components/page';

interface FailureProps {
  error: unknown;
  retry: () => unknown;
}

function Failure({ error, retry }: FailureProps): ReactElement {
  return (
    <Page title="This page cannot be opened">
      <Text className="panel">{error ? messageOf(error) : 'There is no page at this address.'}</Text>
      <Group>
        {Boolean(error) && !hasStatus(error, 404) && <Button onClick={() => void retry()}>Try again</Button>}
        <Anchor component={Link} to="/" underline="always">
          Go to the planner
        </Anchor>
      </Group>
    </Page>
  );
}

/** The server does not admit that a private document exists, so to an anonymous visitor "not found" may mean "sign in". */
export function MissingDocument({ error, retry }: FailureProps): ReactElement {
  const { isPending, isAnonymous } = useSession();
  if (isPending) return <Loading />;
  if (!isAnonymous || !hasStatus(error, 404)) return <Failure error={error} retry={retry} />;
  return (
    <SignInPanel
      invitation="This is private, or has been deleted. Sign in if it is yours, or ask its owner to share it."
      onSignedIn={retry}
    />
  );
}

/** @param props.mayBePrivate The route loads a document that signing in could reveal. */
export function ErrorPage({ mayBePrivate = false }: { mayBePrivate?: boolean }): ReactElement {
  const Shown = mayBePrivate ? MissingDocument : Failure;
  return <Shown error={useRouteError()} retry={useRevalidator().revalidate} />;
}
