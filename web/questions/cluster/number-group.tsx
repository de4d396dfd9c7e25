import { SimpleGrid } from '@mantine/core';
import { use, type ReactElement } from 'react';
import type { ClusterSettings } from '../../../shared/questions/cluster/schema';
import { Fold } from '../../components/fold';
import { FaultsContext } from '../../fields/faults';
import { NumberField } from '../../fields/fields';
import { BYTES, COUNT, MILLISECONDS, PERCENT, type Notation } from '../../fields/notations';

type NumberSetting = {
  [Field in keyof ClusterSettings]: ClusterSettings[Field] extends number ? Field : never;
}[keyof ClusterSettings];

type Row = [field: NumberSetting, label: string, description: string, notation: Notation];

const GROUPS = {
  'Batch sizes, delay and one flow': [
    ['acknowledgementFactor', 'Packets per acknowledgement', 'More save time, and wait longer', COUNT],
    ['localityBuffers', 'Buffers per sensor', 'One for each kind of packet', COUNT],
    ['localityBufferBytes', 'Buffer size (bytes)', 'Like 256 KiB', BYTES],
    ['maxDelaySeconds', 'Longest delay (ms)', 'The splitter holds packets this long', MILLISECONDS],
    ['windowBytes', 'TCP window (bytes)', 'What one flow sends before it waits', BYTES],
    ['roundTripSeconds', 'Round trip (ms)', 'Of that flow, without the cluster', MILLISECONDS],
  ],
  'Percentages from hardware of 2003 to 2005': [
    ['transmitShare', 'Returning packets adds (%)', 'On web pages, unless the sheet says', PERCENT],
    ['receiveShare', 'Receiving takes (%)', 'Of a sensor’s time', PERCENT],
    ['headerRuleShare', 'Header rules match (%)', 'Of the packets without payload', PERCENT],
    ['localityCut', 'Locality buffers save (%)', 'Of detection, with 4 sensors and 16 buffers of 256 KiB', PERCENT],
  ],
} satisfies Record<string, Row[]>;

export interface SettingsProps {
  settings: ClusterSettings;
  change: (change: Partial<ClusterSettings>) => void;
}

const pathOf = (field: NumberSetting): string => `parts.cluster.${field}`;

/** Folded away until it is wanted, or has a fault. */
export function NumberGroup({ title, settings, change }: SettingsProps & { title: keyof typeof GROUPS }): ReactElement {
  const rows: Row[] = GROUPS[title];
  const faults = use(FaultsContext);
  return (
    <Fold title={title} mustShow={rows.some(([field]) => faults.has(pathOf(field)))}>
      <SimpleGrid cols={2} spacing="xs" mb="xs">
        {rows.map(([field, label, description, notation]) => (
          <NumberField
            key={field}
            {...{ label, description, notation }}
            path={pathOf(field)}
            isRequired
            value={settings[field]}
            onChange={(value) => change({ [field]: value })}
          />
        ))}
      </SimpleGrid>
    </Fold>
  );
}
