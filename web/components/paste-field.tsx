import { Input } from '@mantine/core';
import { useState, type ReactElement } from 'react';

/** Hands on a table as soon as one is pasted, as a file. One line alone is not yet a table. */
export function PasteField({ label, onFile }: { label: string; onFile: (file: File) => void }): ReactElement {
  const [text, setText] = useState('');
  const take = (value: string): void => {
    const isTable = value.trim().includes('\n');
    if (isTable) onFile(new File([value], 'Pasted cells'));
    setText(isTable ? '' : value);
  };
  return (
    <Input
      component="textarea"
      multiline
      rows={1}
      size="xs"
      w="100%"
      aria-label={label}
      placeholder={label}
      value={text}
      onChange={({ target }) => take(target.value)}
    />
  );
}
