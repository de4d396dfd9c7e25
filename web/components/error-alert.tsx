import { Alert, Button } from '@mantine/core';
import type { ReactElement } from 'react';

interface ErrorAlertProps {
  error: Pick<Error, 'message'> | null | undefined;
  onRetry?: () => unknown;
}

export function ErrorAlert({ error, onRetry }: ErrorAlertProps): ReactElement | null {
  if (!error) return null;
  return (
    <Alert color="red" p="xs" style={{ whiteSpace: 'pre-line' }}>
      {error.message}
      {onRetry && (
        <Button variant="default" size="compact-xs" ml="xs" onClick={() => void onRetry()}>
          Try again
        </Button>
      )}
    </Alert>
  );
}
