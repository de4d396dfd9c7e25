import { codeOf, InputError, messageOf } from '../../shared/base/errors';

const CAUSES: Record<string, string> = {
  ENOENT: 'No such file or folder.',
  EISDIR: 'This is a folder, not a file.',
  EACCES: 'Permission denied.',
  ENOSPC: 'The disk is full.',
};

/** An error of the file system, in plain words. */
export function systemError(error: unknown): InputError {
  return new InputError(CAUSES[codeOf(error)] ?? messageOf(error));
}
