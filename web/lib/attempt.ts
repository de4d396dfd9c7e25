import { InputError } from '../../shared/base/errors';

/**
 * Returns an `InputError` instead of throwing it, so that a form can show it.
 * Any other error is a bug, and is thrown.
 */
export function attempt<T>(work: () => T): { value: T; error?: never } | { value?: never; error: InputError } {
  try {
    return { value: work() };
  } catch (error) {
    if (error instanceof InputError) return { error };
    throw error;
  }
}
