import { Button, type ButtonProps } from '@mantine/core';
import type { ComponentProps, MouseEvent, ReactElement } from 'react';

type ActionButtonProps = ButtonProps & Omit<ComponentProps<'button'>, keyof ButtonProps>;

const ignore = (event: MouseEvent): void => event.preventDefault();

/** For a button that pressing makes busy or disabled. With the `disabled` attribute it would lose the focus. */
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
