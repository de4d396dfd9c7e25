import { InputError } from '../../shared/base/errors';
import { readRunsFile } from '../../shared/calibrate/read-runs';
import type { RunSet } from '../../shared/calibrate/runs';
import { readFile } from '../lib/read-file';

export function onlyFile([file, ...others]: readonly File[]): File {
  if (!file || others.length > 0) throw new InputError('Drop one table of runs at a time.');
  return file;
}

/** Reads the runs and hands them to `take`. An error from either step is reported with the file's name. */
export function withRuns<T>(file: File, take: (runs: RunSet) => T): Promise<T> {
  return readFile(file, async (bytes) => take(await readRunsFile(bytes)));
}
