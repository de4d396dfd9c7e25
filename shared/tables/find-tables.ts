import { sumBy } from '../base/collections';
import { InputError, quote } from '../base/errors';
import { formatList } from '../base/format';
import { LIMITS } from '../base/limits';
import { tooManyRows, type Grid } from './grid';
import { findHeader } from './header';
import { readTable, type Table, type TableFormat } from './table';

/**
 * The grids that hold this kind of table. A worksheet of notes may also have known columns, such as "Date" and
 * "Source", so grids with all the required columns or a numeric one are preferred.
 */
export function gridsHolding<Name extends string>(grids: readonly Grid[], format: TableFormat<Name>): Grid[] {
  const headed = grids
    .map((grid) => ({ grid, names: [...findHeader(grid.rows, format.columns).names] }))
    .filter(({ names }) => names.length >= 2);
  const likely = headed.filter(
    ({ names }) =>
      format.required.every((name) => names.includes(name)) ||
      names.some((name) => format.columns[name].unit !== undefined),
  );
  return (likely.length > 0 ? likely : headed).map(({ grid }) => grid);
}

/** Every table that has rows. */
export function readTables<Name extends string>(
  grids: readonly Grid[],
  format: TableFormat<Name>,
): [Table<Name>, ...Table<Name>[]] {
  const tables = gridsHolding(grids, format).map((grid) => readTable(grid, format));
  if (!tables[0]) {
    const cause = `This is not ${format.description}: no header row names the columns ${formatList(format.required)}.`;
    throw new InputError(format.otherwise ? `${cause} ${format.otherwise}` : cause);
  }
  if (sumBy(tables, ({ rows }) => rows.length) > LIMITS.tableRows) throw tooManyRows();
  const [first, ...others] = tables.filter(({ rows, faults }) => rows.length > 0 || faults().length > 0);
  if (!first) throw tables[0].headerError('The table is empty: it has a header but no rows.');
  return [first, ...others];
}

/** The file's one table. Several are refused, since two sites' traffic mixes, say, must not be added together. */
export function readOnlyTable<Name extends string>(grids: readonly Grid[], format: TableFormat<Name>): Table<Name> {
  const tables = readTables(grids, format);
  if (tables.length > 1) {
    const names = formatList(tables.map(({ worksheet = '' }) => quote(worksheet)));
    throw new InputError(`The worksheets ${names} each hold ${format.description}. Keep one, or hide the others.`);
  }
  tables[0].throwProblems();
  return tables[0];
}
