import { Textarea } from '@mantine/core';
import type { ReactElement } from 'react';

/** Text to copy, selected when it has the focus. A page on plain HTTP cannot write to the clipboard. */
export function CopyField(props: {
  label: string;
  description?: string;
  value: string;
  autoFocus?: boolean;
}): ReactElement {
  return (
    <Textarea
      {...props}
      readOnly
      autosize
      spellCheck={false}
      styles={{ input: { fontFamily: 'var(--mantine-font-family-monospace)', wordBreak: 'break-all' } }}
      onFocus={(event) => event.target.select()}
    />
  );
}
