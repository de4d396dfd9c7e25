import { Button } from '@mantine/core';
import type { ReactElement } from 'react';

interface RowButtonProps {
  action: string;
  /** Tells a screen reader which row it acts on. */
  name: string;
  onClick: () => void;
}

export function RowButton({ action, name, onClick }: RowButtonProps): ReactElement {
  return (
    <Button variant="default" size="compact-xs" aria-label={`${action} ${name}`} onClick={onClick}>
      {action}
    </Button>
  );
}
