import { Alert } from '@mantine/core';
import type { ReactElement } from 'react';
import { Bullets } from './bullets';

export function Warnings({ warnings }: { warnings: readonly string[] }): ReactElement | null {
  if (warnings.length === 0) return null;
  return (
    <Alert role="group" aria-label="Warnings" color="yellow" p="xs">
      <Bullets lines={warnings} />
    </Alert>
  );
}
