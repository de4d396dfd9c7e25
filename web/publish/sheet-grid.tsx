/** An uploaded table as an editable grid, with each problem marked on its cell. */
import { Text } from '@mantine/core';
import { useEffect, useId, useMemo, useRef, useState, type ReactElement, type Ref } from 'react';
import { groupBy } from '../../shared/base/collections';
import type { Problem } from '../../shared/base/errors';
import type { Review } from '../../shared/devices/read-sheets';
import { SHEET_COLUMNS } from '../../shared/devices/sheet-columns';
import { findHeader } from '../../shared/tables/columns';
import type { Cell, Grid } from '../../shared/tables/grid';
import { usePaged } from '../components/paged-lists';
import { TableScroll } from '../components/tables';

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

function headerIndexOf(grid: Grid): number {
  return findHeader(grid.rows, SHEET_COLUMNS).index;
}

/** Errors first. A column that is missing is marked just past the last one, where it can be added. */
export function marksOf({ errors, warnings }: Review, grids: readonly Grid[]): Mark[] {
  const headers = grids.map((grid) => (grid.rows[headerIndexOf(grid)] ?? []).map(({ text }) => text));
  const placeOf = ({ worksheet, row, column }: Problem): Place | null => {
    const grid = grids.findIndex((candidate) => candidate.worksheet === worksheet);
    const [header, cells] = [headers[grid], grids[grid]?.rows[(row ?? 0) - 1]];
    if (!header || !cells || row === undefined) return null;
    // A problem that names no column means that the row has too many cells, so the last one is marked.
    const found = column === undefined ? cells.findLastIndex(({ text }) => text !== '') : header.lastIndexOf(column);
    return { grid, row: row - 1, column: found < 0 ? header.findLastIndex(Boolean) + 1 : found };
  };
  return [
    ...errors.map((problem): Mark => ({ level: 'error', problem, place: placeOf(problem) })),
    ...warnings.map((problem): Mark => ({ level: 'warning', problem, place: placeOf(problem) })),
  ];
}

interface GridCellProps {
  label: string;
  text: string;
  mark: Mark | undefined;
  ref: Ref<HTMLInputElement> | undefined;
  onChange: (text: string) => void;
}

const MAX_CHARACTERS_SHOWN = 28;

/** An edit counts once the cell is left or Enter is pressed, as in a spreadsheet. */
function GridCell({ label, text, mark, ref, onChange }: GridCellProps): ReactElement {
  const [typed, setTyped] = useState<string | null>(null);
  const messageId = useId();
  const commit = (): void => {
    if (typed !== null && typed !== text) onChange(typed);
    setTyped(null);
  };
  return (
    <td data-level={mark?.level}>
      <input
        ref={ref}
        aria-label={label}
        aria-invalid={mark?.level === 'error'}
        aria-describedby={mark && messageId}
        spellCheck={false}
        style={{ minWidth: `${Math.min(text.length, MAX_CHARACTERS_SHOWN) + 4}ch` }}
        size={1}
        value={typed ?? text}
        onChange={({ target }) => setTyped(target.value)}
        onBlur={commit}
        onKeyDown={({ key }) => {
          if (key === 'Enter') commit();
          if (key === 'Escape') setTyped(null);
        }}
      />
      {mark && <p id={messageId}>{mark.problem.message}</p>}
    </td>
  );
}

interface SheetGridProps {
  grid: Grid;
  marks: readonly Mark[];
  /** The cell to bring into view, each time that this changes. */
  wanted: Place | null;
  onEdit: (cell: Omit<Place, 'grid'>, text: string) => void;
}

/** A, B, …, Z, AA, as a spreadsheet heads its columns. */
function lettersOf(index: number): string {
  return (index < 26 ? '' : lettersOf(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));
}

export function SheetGrid({ grid, marks, wanted, onEdit }: SheetGridProps): ReactElement {
  const headerIndex = useMemo(() => headerIndexOf(grid), [grid]);
  const headers = grid.rows[headerIndex] ?? [];
  const marksAt = useMemo(() => groupBy(marks, ({ place }) => `${place?.row}:${place?.column}`), [marks]);
  const label = grid.worksheet === undefined ? 'The table' : `Worksheet ${grid.worksheet}`;
  const { shown, start, pager, turnTo } = usePaged(grid.rows, 20, label);

  const [reached, setReached] = useState<Place | null>(null);
  if (wanted !== reached) {
    setReached(wanted);
    if (wanted) turnTo(wanted.row);
  }
  const wantedInput = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (!wanted) return;
    wantedInput.current?.focus();
    wantedInput.current?.scrollIntoView({ block: 'nearest', inline: 'center' });
  }, [wanted]);

  // The spare column is for adding one that is missing.
  const width = Math.max(headers.length, ...shown.map(({ length }) => length)) + 1;
  const columns = Array.from({ length: width }, (_, column) => column);
  const rowOf = (cells: readonly Cell[], row: number): ReactElement => (
    <tr key={row} data-header={row === headerIndex || undefined}>
      <th scope="row">{row + 1}</th>
      {columns.map((column) => (
        <GridCell
          key={column}
          ref={row === wanted?.row && column === wanted.column ? wantedInput : undefined}
          label={`Row ${row + 1}, ${(row > headerIndex && headers[column]?.text) || `column ${lettersOf(column)}`}`}
          text={cells[column]?.text ?? ''}
          mark={marksAt.get(`${row}:${column}`)?.[0]}
          onChange={(text) => onEdit({ row, column }, text)}
        />
      ))}
    </tr>
  );

  return (
    <>
      {grid.worksheet !== undefined && (
        <Text size="sm" fw={600}>
          {label}
        </Text>
      )}
      <TableScroll label={label}>
        <table className="sheet-grid">
          <thead>
            <tr>
              <th scope="col">Row</th>
              {columns.map((column) => (
                <th key={column} scope="col">
                  {lettersOf(column)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {headerIndex < start && rowOf(headers, headerIndex)}
            {shown.map((cells, index) => rowOf(cells, start + index))}
          </tbody>
        </table>
      </TableScroll>
      {pager}
    </>
  );
}
