import { Button, Group, SimpleGrid, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { groupBy } from '../../../shared/base/collections';
import { formatNumber } from '../../../shared/base/format';
import type { IpsSettings } from '../../../shared/model/tuning/tuning';
import { classKey } from '../../../shared/traffic/classes';
import { Fold } from '../../components/fold';
import { NumberField } from '../../fields/fields';
import { BYTES, COUNT, PERCENT } from '../../fields/notations';
import type { Draft } from '../../planner/draft';

interface FormProps {
  draft: Draft;
  onChange: (change: Partial<IpsSettings>) => void;
}

const AS_MEASURED: IpsSettings = { instances: null, depthBytes: null, ipsRules: null, bypass: [] };

const FIELDS = [
  { field: 'instances', label: 'Instances', description: 'Copies of the IPS, each on its own core', notation: COUNT },
  {
    field: 'depthBytes',
    label: 'Inspection depth (bytes)',
    description: 'How far in it looks, like 1500 or 64 kB',
    notation: BYTES,
  },
  { field: 'ipsRules', label: 'IPS rules', description: 'The signatures that are loaded', notation: COUNT },
] as const;

/** A class that the traffic no longer has keeps its field, so that its share can be cleared. */
function BypassFields({ draft: { traffic, scenario }, onChange }: FormProps): ReactElement {
  const { bypass } = scenario;
  const names = [...traffic.classes.map(({ name }) => name), ...bypass.map((entry) => entry.class)];
  return (
    <SimpleGrid cols={{ base: 2, sm: 3 }} spacing="xs">
      {[...groupBy(names.filter(classKey), classKey)].map(([key, [name]]) => {
        const at = bypass.findIndex((entry) => classKey(entry.class) === key);
        const others = bypass.filter((_, index) => index !== at);
        return (
          <NumberField
            key={key}
            path={`scenario.bypass.${at}.share`}
            label={`Bypass ${name} (%)`}
            size="xs"
            placeholder="0"
            notation={PERCENT}
            value={bypass[at]?.share ?? null}
            onChange={(share) =>
              onChange({
                bypass:
                  share === null ? others : others.toSpliced(at < 0 ? others.length : at, 0, { class: name, share }),
              })
            }
          />
        );
      })}
    </SimpleGrid>
  );
}

export function SettingsForm({ draft, onChange }: FormProps): ReactElement {
  const { scenario, device } = draft;
  const rules = device.ips?.rules ?? null;
  const placeholders = {
    instances: '1',
    depthBytes: 'As measured',
    ipsRules: rules === null ? 'As measured' : formatNumber(rules),
  };
  return (
    <>
      <SimpleGrid cols={2} spacing="xs">
        {FIELDS.map(({ field, ...input }) => (
          <NumberField
            key={field}
            {...input}
            path={`scenario.${field}`}
            placeholder={placeholders[field]}
            value={scenario[field]}
            onChange={(value) => onChange({ [field]: value })}
          />
        ))}
      </SimpleGrid>
      <Fold title="Bypass trusted traffic" mustShow={scenario.bypass.length > 0}>
        <Text size="xs" c="dimmed">
          The share of each class that passes without inspection, such as backups between your own servers.
        </Text>
        <BypassFields draft={draft} onChange={onChange} />
      </Fold>
      <Group justify="space-between" gap="xs">
        <Text size="xs" c="dimmed">
          These settings hold for the whole plan.
        </Text>
        <Button variant="default" size="compact-xs" onClick={() => onChange(AS_MEASURED)}>
          Clear the settings
        </Button>
      </Group>
    </>
  );
}
