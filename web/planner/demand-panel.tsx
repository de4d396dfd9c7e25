import { NativeSelect, SimpleGrid } from '@mantine/core';
import type { ReactElement } from 'react';
import { keysOf } from '../../shared/collections';
import { changeScenario } from '../../shared/model/demand-date';
import { SIZE_FOR } from '../../shared/model/size-for';
import { SIZE_FOR_LABELS } from '../../shared/report/summary';
import { Panel } from '../components/panel';
import type { Draft, Update } from './draft';
import { NumberField } from './fields';
import { BIT_RATE, COUNT, PERCENT, RATE } from './notations';

const FIELDS = {
  demandBitsPerSecond: {
    label: 'Peak rate',
    description: 'Both directions together, like 800 Mbit/s',
    notation: BIT_RATE,
  },
  targetUtilisation: {
    label: 'Use at most (%)',
    description: 'The rest is for bursts',
    notation: PERCENT,
    isRequired: true,
  },
  yearlyGrowth: {
    label: 'Growth (% a year)',
    description: 'Optional. Gives the date when it runs out',
    notation: PERCENT,
  },
  firewallRules: { label: 'Firewall rules', description: 'Optional. They slow new sessions', notation: COUNT },
  synFloodPerSecond: {
    label: 'SYN flood (per second)',
    description: 'Optional. On top of the traffic',
    notation: RATE,
  },
  tlsShare: {
    label: 'Decrypted (%)',
    description: 'Optional. Of the bits, those under TLS inspection',
    notation: PERCENT,
  },
  ipsecShare: {
    label: 'Through IPsec (%)',
    description: 'Optional. Tunnels that end on the device',
    notation: PERCENT,
  },
};

interface ScenarioFieldProps {
  field: keyof typeof FIELDS;
  draft: Draft;
  update: Update;
}

export function ScenarioField({ field, draft, update }: ScenarioFieldProps): ReactElement {
  return (
    <NumberField
      {...FIELDS[field]}
      path={`scenario.${field}`}
      value={draft.scenario[field]}
      onChange={(value) => update(({ scenario }) => ({ scenario: changeScenario(scenario, { [field]: value }) }))}
    />
  );
}

const SIZE_FOR_CHOICES = [
  { value: '', label: 'The peak rate below, on the mean mix' },
  ...SIZE_FOR.map((value) => ({ value, label: SIZE_FOR_LABELS[value] })),
];

export function DemandPanel({ draft, update }: { draft: Draft; update: Update }): ReactElement {
  const { sizeFor } = draft.scenario;
  return (
    <Panel title="3. Demand">
      {draft.traffic.timeSeries && (
        <NativeSelect
          label="Size for"
          description={
            sizeFor
              ? 'Leave the rate empty to take the traffic as recorded, or give one to scale it.'
              : 'The busiest moment is the one that costs this device most.'
          }
          inputWrapperOrder={['label', 'input', 'description']}
          data={SIZE_FOR_CHOICES}
          value={sizeFor ?? ''}
          onChange={({ target }) => {
            const chosen = SIZE_FOR[target.selectedIndex - 1] ?? null;
            update(({ scenario }) => ({ scenario: { ...scenario, sizeFor: chosen } }));
          }}
        />
      )}
      <SimpleGrid cols={{ base: 2, sm: 3 }} spacing="xs">
        {keysOf(FIELDS).map((field) => (
          <ScenarioField key={field} field={field} draft={draft} update={update} />
        ))}
      </SimpleGrid>
    </Panel>
  );
}
