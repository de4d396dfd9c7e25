import { InputError } from '../shared/base/errors';

/** The result, or what the user must mend to get one. */
export function attempt<T>(work: () => T): { value: T; error?: never } | { value?: never; error: InputError } {
  try {
    return { value: work() };
  } catch (error) {
    if (error instanceof InputError) return { error };
    throw error;
  }
}
