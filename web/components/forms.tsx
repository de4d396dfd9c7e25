/** Forms that are sent to the server, and the dialogs that most of them stand in. */
import { Button, Group, Modal, Stack, Textarea, type ModalRootProps } from '@mantine/core';
import type { ReactElement, ReactNode } from 'react';
import { useWrite } from '../api/writing';
import { useFocusReturn } from '../lib/focus';
import { ActionButton } from './buttons';
import { ErrorAlert } from './status';

export function Form({ onSubmit, children }: { onSubmit: () => void; children: ReactNode }): ReactElement {
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    >
      <Stack gap="sm">{children}</Stack>
    </form>
  );
}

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

export function Dialog({
  title,
  children,
  ...modal
}: Omit<ModalRootProps, 'opened'> & { title: string }): ReactElement {
  useFocusReturn();
  return (
    <Modal.Root opened className="panel" {...modal}>
      <Modal.Overlay />
      <Modal.Content>
        {/* As a header, a screen reader would announce it as the page's second banner. */}
        <Modal.Header role="presentation">
          <Modal.Title fw={600}>{title}</Modal.Title>
          <Modal.CloseButton aria-label="Close" />
        </Modal.Header>
        <Modal.Body>
          <Stack gap="sm">{children}</Stack>
        </Modal.Body>
      </Modal.Content>
    </Modal.Root>
  );
}

interface FormDialogProps {
  title: string;
  size?: ModalRootProps['size'];
  confirm: { label: string; color?: string; disabled?: boolean };
  action: () => Promise<unknown>;
  onClose: () => void;
  children: ReactNode;
}

/** Stays open, with what was typed, until its action succeeds. */
export function FormDialog({ title, size, confirm, action, onClose, children }: FormDialogProps): ReactElement {
  const { label, ...button } = confirm;
  const mutation = useWrite({ mutationFn: action, onSuccess: onClose });
  return (
    <Dialog title={title} size={size} onClose={onClose}>
      <Form onSubmit={mutation.mutate}>
        {children}
        <ErrorAlert error={mutation.error} />
        <Group justify="flex-end" gap="xs">
          <Button variant="default" onClick={onClose}>
            Cancel
          </Button>
          <ActionButton type="submit" loading={mutation.isPending} {...button}>
            {label}
          </ActionButton>
        </Group>
      </Form>
    </Dialog>
  );
}
