import { Alert, Stack } from '@mantine/core';
import { useState, type ReactElement, type ReactNode } from 'react';

interface LastResultProps<Result> {
  isValid: boolean;
  result: Result | null;
  children: (shown: Result) => ReactNode;
}

/** Half-typed numbers are often invalid, and the page should not jump about for each of them. So the last result fades. */
export function LastResult<Result extends object>({
  isValid,
  result,
  children,
}: LastResultProps<Result>): ReactElement {
  const [shown, setShown] = useState(result);
  if (isValid && shown !== result) setShown(result);
  return (
    <>
      {!isValid && (
        <Alert role="status" color="orange" p="xs">
          Mend the fields marked in red to get a result.{shown && ' The faded one below is out of date.'}
        </Alert>
      )}
      {shown && (
        <Stack gap="sm" opacity={isValid ? 1 : 0.3} inert={!isValid}>
          {children(shown)}
        </Stack>
      )}
    </>
  );
}
