import { Button, Group, Modal, Stack, type ModalRootProps } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import { useFocusReturn } from '../focus';
import { ActionButton } from './action-button';
import { ErrorAlert } from './error-alert';
import { Form } from './form';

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
  confirm: { label: string; color?: string; disabled?: boolean };
  action: () => Promise<unknown>;
  onClose: () => void;
  children: ReactNode;
}

/** Stays open, with what was typed, until its action succeeds. */
export function FormDialog({ title, confirm, action, onClose, children }: FormDialogProps): ReactElement {
  const { label, ...button } = confirm;
  const mutation = useMutation({ mutationFn: action, onSuccess: onClose });
  return (
    <Dialog title={title} onClose={onClose}>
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
