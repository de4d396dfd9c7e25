import { InputError } from '../../shared/base/errors';

/**
 * A schema calls a value by its field, and the user knows it by its flag. Any other error passes through.
 * @param flags By the field, which is the first step of a problem's path.
 */
export function withFlagNames(flags: Record<string, string>, error: unknown): unknown {
  if (!(error instanceof InputError)) return error;
  return new InputError(
    error.allProblems.map((problem) => {
      const flag = flags[problem.path?.split('.')[0] ?? ''];
      return flag === undefined ? problem : { path: flag, message: problem.message };
    }),
  );
}

export function namingFlags<T>(flags: Record<string, string>, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw withFlagNames(flags, error);
  }
}
