import { Alert, Stack } from '@mantine/core';
import { useState, type ReactElement, type ReactNode } from 'react';
import { Updating } from '../components/status';

interface LastResultProps<Result> {
  /** Whether the draft is free of faults. */
  isValid: boolean;
  /** A newer result than `result` is being computed, or its inputs fetched. */
  isBusy?: boolean;
  result: Result | null;
  children: (shown: Result) => ReactNode;
}

/**
 * Shows the prediction or a question's answer, and says when it is out of date.
 * A half-typed number is often invalid. The last result then stays, faded, so that the page does not jump about.
 */
export function LastResult<Result extends object>(props: LastResultProps<Result>): ReactElement {
  const { isValid, isBusy = false, result, children } = props;
  const [shown, setShown] = useState(result);
  if (isValid && shown !== result) setShown(result);
  return (
    <>
      {!isValid && (
        <Alert role="status" color="orange" p="xs">
          Mend the fields marked in red to get a result.{shown && ' The faded one below is out of date.'}
        </Alert>
      )}
      {(shown || isBusy) && (
        <Updating isBusy={isBusy}>
          <Stack gap="sm" opacity={isValid ? 1 : 0.3} inert={!isValid}>
            {shown && children(shown)}
          </Stack>
        </Updating>
      )}
    </>
  );
}
