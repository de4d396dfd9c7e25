import { Alert } from '@mantine/core';
import type { ReactElement } from 'react';
import { hasStatus } from '../../api/transport';

/** @param error From fetching the sheet that a plan's copy was taken from. */
export function GoneNote({ error }: { error: unknown }): ReactElement | null {
  if (!hasStatus(error, 404)) return null;
  return (
    <Alert role="note" color="yellow" p="xs">
      This plan keeps its own copy of the sheet. The original has been withdrawn or deleted, or is not yours to see.
    </Alert>
  );
}
