/** Finds the cell that each problem is about. */
import type { Problem } from '../../shared/base/errors';
import type { Review } from '../../shared/devices/read-sheets';
import { SHEET_COLUMNS } from '../../shared/devices/sheet-columns';
import type { Grid } from '../../shared/tables/grid';
import { findHeader } from '../../shared/tables/header';

/** Indexes, from 0. */
export interface Place {
  grid: number;
  row: number;
  column: number;
}

export interface Mark {
  level: 'error' | 'warning';
  problem: Problem;
  place: Place | null;
}

export function headerIndexOf(grid: Grid): number {
  return findHeader(grid.rows, SHEET_COLUMNS).index;
}

/** Errors first. A column that is missing is marked just past the last one, where it can be added. */
export function marksOf({ errors, warnings }: Review, grids: readonly Grid[]): Mark[] {
  const headers = grids.map((grid) => (grid.rows[headerIndexOf(grid)] ?? []).map(({ text }) => text));
  const placeOf = ({ worksheet, row, column }: Problem): Place | null => {
    const grid = grids.findIndex((candidate) => candidate.worksheet === worksheet);
    const [header, cells] = [headers[grid], grids[grid]?.rows[(row ?? 0) - 1]];
    if (!header || !cells || row === undefined) return null;
    // A fault without a column is that the row has a cell too many.
    const found = column === undefined ? cells.findLastIndex(({ text }) => text !== '') : header.lastIndexOf(column);
    return { grid, row: row - 1, column: found < 0 ? header.findLastIndex(Boolean) + 1 : found };
  };
  return [
    ...errors.map((problem): Mark => ({ level: 'error', problem, place: placeOf(problem) })),
    ...warnings.map((problem): Mark => ({ level: 'warning', problem, place: placeOf(problem) })),
  ];
}
