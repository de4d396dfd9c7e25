import { readRunsFile } from '../../shared/calibrate/read-runs';
import type { RunSet } from '../../shared/calibrate/runs';
import { inFile, InputError } from '../../shared/errors';
import { documentBytesOf } from '../document-bytes';

export function onlyFile([file, ...others]: readonly File[]): File {
  if (!file || others.length > 0) throw new InputError('Drop one table of runs at a time.');
  return file;
}

/** A fault in what is made of the runs is the file's too. */
export async function withRuns<T>(file: File, take: (runs: RunSet) => T): Promise<T> {
  try {
    return take(await readRunsFile(await documentBytesOf(file)));
  } catch (error) {
    throw inFile(file.name, error);
  }
}
