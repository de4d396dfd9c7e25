import { NativeSelect, Stack, Table } from '@mantine/core';
import type { ReactElement } from 'react';
import { INPUTS } from '../../../shared/questions/what-if/inputs';
import {
  inputNameSchema,
  type InputName,
  type SweepSettings,
  type Varied,
} from '../../../shared/questions/what-if/schema';
import type { RowProps } from '../../fields/editable-rows';
import { NumberField } from '../../fields/fields';
import { BYTES, COUNT, PERCENT, RATE, SECONDS, type Notation } from '../../fields/notations';

const UNITS: Record<Varied['unit'], { notation: Notation; name: string }> = {
  perSecond: { notation: RATE, name: 'SYNs/s' },
  count: { notation: COUNT, name: 'rules' },
  bytes: { notation: BYTES, name: 'bytes' },
  fraction: { notation: PERCENT, name: '%' },
  seconds: { notation: SECONDS, name: 'seconds' },
};

export function blankSweep(input: InputName): SweepSettings {
  return { input, from: null, to: null, className: null };
}

interface SweepRowProps extends RowProps<SweepSettings> {
  offered: readonly InputName[];
  classNames: readonly string[];
}

export function SweepRow({ row, index, onChange, removeButton, offered, classNames }: SweepRowProps): ReactElement {
  const { notation, name } = UNITS[INPUTS[row.input].unit];
  // What was chosen for another device or mix stays in its list until it is changed.
  const inputs = [...new Set([...offered, row.input])].map((value) => ({ value, label: INPUTS[value].label }));
  const classes = [...new Set([...classNames, row.className ?? ''])].filter((className) => className !== '');
  return (
    <Table.Tr style={{ verticalAlign: 'top' }}>
      <Table.Td>
        <Stack gap={3}>
          <NativeSelect
            size="xs"
            aria-label={`Input of sweep ${index + 1}`}
            data={inputs}
            value={row.input}
            onChange={({ target }) => onChange(blankSweep(inputNameSchema.parse(target.value)))}
          />
          {row.input === 'class-share' && (
            <NativeSelect
              size="xs"
              aria-label={`Class of sweep ${index + 1}`}
              data={[{ value: '', label: 'The class with the most bits' }, ...classes]}
              value={row.className ?? ''}
              onChange={({ target }) => onChange({ ...row, className: target.value || null })}
            />
          )}
        </Stack>
      </Table.Td>
      {(['from', 'to'] as const).map((end) => (
        <Table.Td key={end}>
          <NumberField
            size="xs"
            aria-label={`Sweep ${index + 1} ${end} (${name})`}
            placeholder={name}
            path={`parts.whatIf.sweeps.${index}.${end}`}
            notation={notation}
            value={row[end]}
            onChange={(value) => onChange({ ...row, [end]: value })}
          />
        </Table.Td>
      ))}
      <Table.Td>{removeButton}</Table.Td>
    </Table.Tr>
  );
}
