import { FileButton } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useRef, type ReactElement } from 'react';
import { readPlan, type Plan } from '../../shared/plans/plan';
import { ActionButton } from '../components/action-button';
import { readFile } from '../read-file';

/** A button that reads an exported plan, and why the last file was refused. */
export function usePlanImport(onRead: (plan: Plan) => unknown): { button: ReactElement; error: Error | null } {
  const resetInput = useRef<() => void>(null);
  const read = useMutation({
    mutationFn: async (file: File) => onRead(await readFile(file, readPlan)),
    // Or choosing the same file again, once it has been mended, would do nothing.
    onSettled: () => resetInput.current?.(),
  });
  const button = (
    <FileButton accept=".json,application/json" resetRef={resetInput} onChange={(file) => file && read.mutate(file)}>
      {(props) => (
        <ActionButton {...props} variant="default" aria-label="Import a plan" loading={read.isPending}>
          Import
        </ActionButton>
      )}
    </FileButton>
  );
  return { button, error: read.error };
}
