import { Text } from '@mantine/core';
import { useEffect, useMemo, useRef, useState, type ReactElement } from 'react';
import { groupBy } from '../../shared/base/collections';
import type { Cell, Grid } from '../../shared/tables/grid';
import { TableScroll } from '../components/table-scroll';
import { GridCell } from './grid-cell';
import { headerIndexOf, type Mark, type Place } from './marks';
import { usePaged } from './use-paged';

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
