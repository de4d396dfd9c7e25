import { Button, Group, Modal, Stack, type ModalProps } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import { ErrorAlert } from './error-alert';
import { Form } from './form';

export function Dialog({ children, ...modal }: Omit<ModalProps, 'opened'>): ReactElement {
  return (
    <Modal opened closeButtonProps={{ 'aria-label': 'Close' }} className="panel" {...modal}>
      <Stack gap="sm">{children}</Stack>
    </Modal>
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
          <Button type="submit" loading={mutation.isPending} {...button}>
            {label}
          </Button>
        </Group>
      </Form>
    </Dialog>
  );
}
