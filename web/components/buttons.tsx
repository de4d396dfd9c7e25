/** Buttons and links. */
import { Anchor, Button, type ButtonProps } from '@mantine/core';
import type { ComponentProps, MouseEvent, ReactElement, ReactNode } from 'react';
import { Link, type To } from 'react-router';

type ActionButtonProps = ButtonProps & Omit<ComponentProps<'button'>, keyof ButtonProps>;

const ignore = (event: MouseEvent): void => event.preventDefault();

/**
 * A button that becomes busy or disabled when pressed.
 * It uses `aria-disabled`, since `disabled` would drop the focus.
 */
export function ActionButton({ onClick, ...props }: ActionButtonProps): ReactElement {
  const isOff = Boolean(props.disabled) || Boolean(props.loading);
  return (
    <Button
      {...props}
      onClick={isOff ? ignore : onClick}
      renderRoot={(root) => <button {...root} disabled={false} aria-disabled={isOff} />}
    />
  );
}

interface RowButtonProps {
  action: string;
  /** Tells a screen reader which row it acts on. */
  name: string;
  isBusy?: boolean;
  onClick: () => void;
}

export function RowButton({ action, name, isBusy, onClick }: RowButtonProps): ReactElement {
  return (
    <ActionButton
      variant="default"
      size="compact-xs"
      aria-label={`${action} ${name}`}
      disabled={isBusy}
      onClick={onClick}
    >
      {action}
    </ActionButton>
  );
}

/** A link within a sentence. It is underlined, since colour alone would not set it apart for everyone. */
export function TextLink({ to, children }: { to: To; children: ReactNode }): ReactElement {
  return (
    <Anchor component={Link} to={to} underline="always" inherit>
      {children}
    </Anchor>
  );
}
