import { Stack, Table, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import type { ClassCosts, IpsCosts } from '../../../shared/devices/costs';
import { EditableRows, type RowProps } from '../../fields/editable-rows';
import { ClassNameField } from '../../fields/fields';
import { MICROSECONDS, RATIO } from '../../fields/notations';
import { blankClass } from './blanks';
import { FigureField } from './figure-field';

const FIELDS = [
  { field: 'controlSeconds', heading: 'Control packet (µs)', notation: MICROSECONDS },
  { field: 'dataSeconds', heading: 'Data packet (µs)', notation: MICROSECONDS },
  { field: 'rFac', heading: 'rFac', notation: RATIO },
] as const;

function CostRow({ row, index, onChange, removeButton }: RowProps<ClassCosts>): ReactElement {
  const path = `device.ips.classes.${index}`;
  const label = `IPS class ${index + 1}`;
  return (
    <Table.Tr>
      <Table.Td>
        <ClassNameField
          path={`${path}.name`}
          aria-label={`${label} name`}
          value={row.name}
          onChange={(name) => onChange({ ...row, name })}
        />
      </Table.Td>
      {FIELDS.map(({ field, heading, notation }) => (
        <Table.Td key={field}>
          <FigureField
            path={`${path}.${field}`}
            aria-label={`${label} ${heading}`}
            notation={notation}
            figure={row[field]}
            onChange={(figure) => onChange({ ...row, [field]: figure ?? blankClass()[field] })}
          />
        </Table.Td>
      ))}
      <Table.Td>{removeButton}</Table.Td>
    </Table.Tr>
  );
}

export function IpsForm({ costs, onChange }: { costs: IpsCosts; onChange: (costs: IpsCosts) => void }): ReactElement {
  return (
    <Stack gap={6}>
      <Text size="xs" c="dimmed">
        The time to inspect one packet of each class. A control packet has no payload. rFac is the time spent on
        reassembled streams, as a fraction of the data packets’ time. Any other costs of the sheet, such as per byte,
        stay as they are.
      </Text>
      <EditableRows
        label="IPS costs"
        columns={[['Class'], ...FIELDS.map(({ heading }): [string] => [heading])]}
        minWidth={520}
        rows={costs.classes}
        newRow={blankClass}
        onChange={(classes) => onChange({ ...costs, classes })}
        renderRow={(props) => <CostRow {...props} />}
      />
    </Stack>
  );
}
