import { EMPTY_CELL, textCell, type Grid } from '../../shared/tables/grid';
import { useWorker, type Job } from '../use-worker';
import type { Place } from './marks';
import type { Reviewed, ReviewRequest } from './review.worker';

const REVIEW: Job<Reviewed> = {
  start: () => new Worker(new URL('./review.worker.ts', import.meta.url), { type: 'module' }),
  failure: {
    grids: [],
    sheets: [],
    errors: [{ message: 'The file reader could not run. Reload the page and try again.' }],
    warnings: [],
  },
};

function withCell(grid: Grid, { row, column }: Place, text: string): Grid {
  const cells = grid.rows[row] ?? [];
  const length = Math.max(cells.length, column + 1);
  const edited = Array.from({ length }, (_, at) => (at === column ? textCell(text) : (cells[at] ?? EMPTY_CELL)));
  return { ...grid, rows: grid.rows.with(row, edited) };
}

export interface FileReview {
  /** `null` until the file has been read. */
  review: Reviewed | null;
  /** With every edit so far. */
  grids: readonly Grid[];
  /** The review is of the table before its last edit. */
  isStale: boolean;
  edit: (place: Place, text: string) => void;
}

export interface Editing {
  file: File;
  /** `null` until a cell has been changed. */
  edited: readonly Grid[] | null;
  onEdit: (edited: readonly Grid[]) => void;
}

export function useReview({ file, edited, onEdit }: Editing): FileReview {
  const request: ReviewRequest = edited ?? file;
  const last = useWorker(REVIEW, request);
  const grids = edited ?? last?.answer.grids ?? [];
  return {
    review: last?.answer ?? null,
    grids,
    isStale: last?.request !== request,
    edit: (place, text) => onEdit(grids.map((grid, at) => (at === place.grid ? withCell(grid, place, text) : grid))),
  };
}
