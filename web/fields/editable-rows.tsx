/** A table of inputs, whose rows can be added, and removed with an offer to undo. */
import { Button, CloseButton, Group, Table, VisuallyHidden } from '@mantine/core';
import { Fragment, use, useState, type ReactElement, type ReactNode } from 'react';
import { explainer } from '../components/glossary';
import { TableScroll } from '../components/tables';
import { endOffer, offerUndo, RestoreContext } from '../undo/offer';

export interface RowProps<Row> {
  row: Row;
  index: number;
  onChange: (row: Row) => void;
  removeButton: ReactElement;
}

interface EditableRowsProps<Row> {
  label: string;
  addLabel?: string;
  columns: [heading: string, width?: number][];
  minWidth: number;
  rows: readonly Row[];
  onChange: (rows: Row[]) => void;
  newRow: () => Row;
  renderRow: (props: RowProps<Row>) => ReactNode;
  footer?: ReactNode;
}

/**
 * A row's React key: its index, skipping the keys of removed rows.
 * So typed text stays with its row when an earlier one goes.
 */
function keyAt(index: number, removed: readonly number[]): number {
  return removed.reduce((key, gone) => (gone <= key ? key + 1 : key), index);
}

export function EditableRows<Row>(props: EditableRowsProps<Row>): ReactElement {
  const { label, addLabel = 'Add a class', columns, rows } = props;
  const restore = use(RestoreContext) ?? (() => props.onChange([...rows]));
  const onChange = (changed: Row[]): void => {
    void endOffer();
    props.onChange(changed);
  };
  const [removed, setRemoved] = useState<number[]>([]);
  const remove = (index: number): void => {
    setRemoved([...removed, keyAt(index, removed)].toSorted((a, b) => a - b));
    onChange(rows.toSpliced(index, 1));
    offerUndo({
      message: `Removed row ${index + 1}.`,
      undo() {
        setRemoved(removed);
        restore();
      },
    });
  };
  const explain = explainer();
  return (
    <div>
      <TableScroll label={label}>
        <Table
          className="input-table"
          layout="fixed"
          miw={props.minWidth}
          fz="xs"
          horizontalSpacing={3}
          verticalSpacing={3}
          withRowBorders={false}
        >
          <Table.Thead>
            <Table.Tr>
              {columns.map(([heading, width]) => (
                <Table.Th key={heading} w={width}>
                  {explain(heading)}
                </Table.Th>
              ))}
              <Table.Th w={34}>
                <VisuallyHidden>Remove</VisuallyHidden>
              </Table.Th>
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {rows.map((row, index) => (
              <Fragment key={keyAt(index, removed)}>
                {props.renderRow({
                  row,
                  index,
                  onChange: (changed) => onChange(rows.with(index, changed)),
                  removeButton: (
                    <CloseButton
                      aria-label={`Remove row ${index + 1}`}
                      disabled={rows.length === 1}
                      onClick={() => remove(index)}
                    />
                  ),
                })}
              </Fragment>
            ))}
          </Table.Tbody>
        </Table>
      </TableScroll>
      <Group justify="space-between" mt={6} gap="xs">
        <Button variant="default" size="compact-sm" fz="xs" onClick={() => onChange([...rows, props.newRow()])}>
          {addLabel}
        </Button>
        {props.footer}
      </Group>
    </div>
  );
}
