import { useMutation, type UseMutationOptions, type UseMutationResult } from '@tanstack/react-query';
import { useRef } from 'react';

export interface Write<Result, Input> extends Omit<UseMutationResult<Result, Error, Input>, 'mutate' | 'mutateAsync'> {
  mutate: (input: Input) => void;
}

/**
 * A mutation that changes something on the server, and so must not start again while it runs.
 * Disabling its button is not enough, since a second press can come before `isPending` is rendered.
 */
export function useWrite<Result, Input = void>(
  options: UseMutationOptions<Result, Error, Input>,
): Write<Result, Input> {
  const isRunning = useRef(false);
  const { mutate, ...state } = useMutation({ ...options, onSettled: () => void (isRunning.current = false) });
  return {
    ...state,
    mutate(input) {
      if (isRunning.current) return;
      isRunning.current = true;
      mutate(input);
    },
  };
}
