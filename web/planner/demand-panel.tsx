import { NativeSelect, SimpleGrid } from '@mantine/core';
import { use, type ReactElement } from 'react';
import { SIZE_FOR_LABELS } from '../../shared/explain/summary';
import { SIZE_FOR } from '../../shared/model/choices';
import { Fold } from '../components/fold';
import { Panel } from '../components/panel';
import { FaultsContext } from '../fields/faults';
import { HINT_BELOW } from '../fields/fields';
import type { Draft, Update } from './draft';
import { ScenarioField, type ScenarioFieldName as Field } from './scenario-field';

const SIZE_FOR_CHOICES = [
  { value: '', label: 'The peak rate below, on the mean mix' },
  ...SIZE_FOR.map((value) => ({ value, label: SIZE_FOR_LABELS[value] })),
];

const MAIN: Field[] = ['demandBitsPerSecond', 'targetUtilisation', 'yearlyGrowth'];
const OPTIONAL: Field[] = ['firewallRules', 'synFloodPerSecond', 'tlsShare', 'ipsecShare'];
const DEVICE_ONLY: Field[] = ['yearlyGrowth', ...OPTIONAL];

interface DemandPanelProps {
  draft: Draft;
  update: Update;
  /** The question is about a sensor, which has no device step and takes only the rate. */
  isForSensor: boolean;
}

export function DemandPanel({ draft, update, isForSensor }: DemandPanelProps): ReactElement {
  const { sizeFor } = draft.scenario;
  const faults = use(FaultsContext);
  const isFaulty = (field: Field): boolean => faults.has(`scenario.${field}`);
  // Even 0 counts: a device that decrypts by default then does not.
  const isSet = (field: Field): boolean => draft.scenario[field] !== null;
  const folded = isForSensor ? DEVICE_ONLY : OPTIONAL;
  const grid = (fields: Field[], columns: number): ReactElement => (
    <SimpleGrid cols={{ base: 2, sm: columns }} spacing="xs">
      {fields.map((field) => (
        <ScenarioField key={field} field={field} draft={draft} update={update} />
      ))}
    </SimpleGrid>
  );
  return (
    <Panel title={`${isForSensor ? 2 : 3}. Demand`}>
      {draft.traffic.timeSeries && (
        <NativeSelect
          label="Size for"
          description={
            sizeFor
              ? 'Leave the rate empty to take the traffic as recorded, or give one to scale it.'
              : 'The busiest moment is the one that costs this device most.'
          }
          inputWrapperOrder={HINT_BELOW}
          data={SIZE_FOR_CHOICES}
          value={sizeFor ?? ''}
          onChange={({ target }) => {
            const chosen = SIZE_FOR[target.selectedIndex - 1] ?? null;
            update(({ scenario }) => ({ scenario: { ...scenario, sizeFor: chosen } }));
          }}
        />
      )}
      {grid(
        MAIN.filter((field) => !folded.includes(field)),
        3,
      )}
      {(!isForSensor || folded.some(isSet)) && (
        <Fold
          title={isForSensor ? 'Settings for the other questions' : 'More: rules, a flood, decryption and IPsec'}
          mustShow={folded.some(isForSensor ? isFaulty : isSet)}
        >
          {grid(folded, 2)}
        </Fold>
      )}
    </Panel>
  );
}
