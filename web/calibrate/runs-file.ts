import { useMutation } from '@tanstack/react-query';
import { InputError } from '../../shared/base/errors';
import { readRunsFile } from '../../shared/calibrate/read-runs';
import type { RunSet } from '../../shared/calibrate/runs';
import type { Feature } from '../../shared/devices/sheet';
import { READ_ONLY } from '../api/queries';
import { readFile } from '../lib/read-file';
import { useKeptState } from '../lib/tab-storage';

export interface RunsFile {
  name: string;
  runs: RunSet;
  /** What was on in a lab's tests, where the user has chosen it on the page. */
  features?: Feature[];
}

interface DroppedRuns {
  file: RunsFile | null;
  error: Error | null;
  drop: (files: File[]) => void;
  clear: () => void;
  change: (file: RunsFile) => void;
}

/** The runs of the file that was last dropped. They are kept as they were read, since a reload loses a file itself. */
export function useDroppedRuns(key: string): DroppedRuns {
  const [{ file }, update] = useKeptState<{ file: RunsFile | null }>(key, { file: null });
  const clear = (): void => update({ file: null });
  const read = useMutation({
    ...READ_ONLY,
    async mutationFn([dropped, ...others]: File[]) {
      clear();
      if (!dropped || others.length > 0) throw new InputError('Drop one table of runs at a time.');
      update({ file: { name: dropped.name, runs: await readFile(dropped, readRunsFile) } });
    },
  });
  return { file, error: read.error, drop: read.mutate, clear, change: (changed) => update({ file: changed }) };
}
