import type { ReactElement } from 'react';
import { changeScenario } from '../../shared/model/scenario';
import { NumberField } from '../fields/fields';
import { BIT_RATE, COUNT, PERCENT, RATE } from '../fields/notations';
import type { Draft, Update } from './draft';

export const PEAK_RATE_ID = 'peak-rate';

const FIELDS = {
  demandBitsPerSecond: {
    id: PEAK_RATE_ID,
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
  firewallRules: { label: 'Firewall rules', description: 'They slow new sessions', notation: COUNT },
  synFloodPerSecond: {
    label: 'SYN flood (per second)',
    description: 'An attack of bogus connections, on top of the traffic',
    notation: RATE,
  },
  tlsShare: {
    label: 'Decrypted (%)',
    description: 'The bits that it decrypts to inspect, such as HTTPS',
    notation: PERCENT,
  },
  ipsecShare: {
    label: 'Through IPsec (%)',
    description: 'The bits in VPN tunnels that end on the device',
    notation: PERCENT,
  },
};

export type ScenarioFieldName = keyof typeof FIELDS;

interface ScenarioFieldProps {
  field: ScenarioFieldName;
  draft: Draft;
  update: Update;
}

export function ScenarioField({ field, draft, update }: ScenarioFieldProps): ReactElement {
  const { demandDate, yearlyGrowth } = draft.scenario;
  const since = field === 'yearlyGrowth' && yearlyGrowth && demandDate;
  return (
    <NumberField
      {...FIELDS[field]}
      description={since ? `Counted from ${since}` : FIELDS[field].description}
      path={`scenario.${field}`}
      value={draft.scenario[field]}
      onChange={(value) => update(({ scenario }) => ({ scenario: changeScenario(scenario, { [field]: value }) }))}
    />
  );
}
