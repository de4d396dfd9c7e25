import { TextInput } from '@mantine/core';
import type { ReactElement } from 'react';
import { PASSWORD_LENGTH } from '../../shared/api/accounts';

interface PasswordFieldProps {
  label: string;
  /** It is being chosen, so the rule for its length applies. */
  isNew?: boolean;
  /** What leaving it empty means. Without this, it is required. */
  whenEmpty?: string;
  value: string;
  onChange: (password: string) => void;
}

export function PasswordField({ label, isNew, whenEmpty, value, onChange }: PasswordFieldProps): ReactElement {
  return (
    <TextInput
      type="password"
      label={label}
      description={isNew && `At least ${PASSWORD_LENGTH.min} characters. ${whenEmpty ?? ''}`}
      autoComplete={isNew ? 'new-password' : 'current-password'}
      minLength={isNew ? PASSWORD_LENGTH.min : undefined}
      required={whenEmpty === undefined}
      withAsterisk={false}
      value={value}
      onChange={(event) => onChange(event.target.value)}
    />
  );
}
