import { Button, FileButton, Group, Text } from '@mantine/core';
import { useRef, useState, type DragEvent, type ReactElement } from 'react';
import { PasteField } from './paste-field';

interface DropZoneProps {
  title: string;
  hint: string;
  buttonLabel: string;
  /** Offers a field to paste cells into, which come as a file. */
  pasteLabel?: string;
  onFiles: (files: File[]) => void;
}

export function DropZone({ title, hint, buttonLabel, pasteLabel, onFiles }: DropZoneProps): ReactElement {
  const [isOver, setIsOver] = useState(false);
  const resetInput = useRef<() => void>(null);
  const take = (files: File[]): void => {
    if (files.length > 0) onFiles(files);
    // Or choosing the same file again, once it has been mended, would do nothing.
    resetInput.current?.();
  };
  const drop = (event: DragEvent): void => {
    setIsOver(false);
    take([...event.dataTransfer.files]);
  };
  return (
    <Group
      className="drop-zone"
      data-over={isOver || undefined}
      justify="space-between"
      gap="xs"
      onDragOver={() => setIsOver(true)}
      onDragLeave={() => setIsOver(false)}
      onDrop={drop}
    >
      <div style={{ flex: '1 1 240px' }}>
        <Text size="sm" fw={600}>
          {title}
        </Text>
        <Text size="xs" c="dimmed">
          {hint}
        </Text>
      </div>
      <FileButton multiple onChange={take} resetRef={resetInput}>
        {(props) => (
          <Button {...props} variant="default" size="xs">
            {buttonLabel}
          </Button>
        )}
      </FileButton>
      {pasteLabel && <PasteField label={pasteLabel} onFile={(file) => onFiles([file])} />}
    </Group>
  );
}
