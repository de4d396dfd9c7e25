import { Text, TextInput } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { session } from '../api/accounts';
import { ActionButton } from '../components/action-button';
import { ErrorAlert } from '../components/error-alert';
import { Form } from '../components/form';
import { lastSignedIn } from './last-signed-in';
import { PasswordField } from './password-field';

export interface SignInFormProps {
  /** Why to sign in, for a visitor who has not been signed in before. */
  invitation: string;
  onSignedIn?: () => unknown;
}

export function SignInForm({ invitation, onSignedIn }: SignInFormProps): ReactElement {
  const [earlier] = useState(lastSignedIn);
  const [name, setName] = useState(earlier ?? '');
  const [password, setPassword] = useState('');
  const signIn = useMutation({
    async mutationFn() {
      await session.signIn({ name, password });
      await onSignedIn?.();
    },
  });
  return (
    <Form onSubmit={signIn.mutate}>
      <Text size="sm">
        {earlier === null ? invitation : 'Your session has ended. Sign in again to carry on: your work is still here.'}
      </Text>
      <TextInput
        data-autofocus
        label="Name"
        autoComplete="username"
        autoCapitalize="none"
        required
        withAsterisk={false}
        value={name}
        onChange={(event) => setName(event.target.value)}
      />
      <PasswordField label="Password" value={password} onChange={setPassword} />
      <ErrorAlert error={signIn.error} />
      <ActionButton type="submit" loading={signIn.isPending}>
        Sign in
      </ActionButton>
      <Text size="xs" c="dimmed">
        This server’s administrator creates accounts, and can reset a password.
      </Text>
    </Form>
  );
}
