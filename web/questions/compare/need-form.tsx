/** The few things that a ranking needs, so that nobody has to go through the planner for it. */
import { Checkbox, Group, NativeSelect, SimpleGrid, Stack, Text } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { FEATURE_LABELS } from '../../../shared/devices/configurations';
import { FEATURES } from '../../../shared/devices/sheet';
import { SERVICE_KINDS } from '../../../shared/model/services';
import { SITE_KINDS, SITES } from '../../../shared/traffic/sites';
import { TextLink } from '../../components/text-link';
import { NumberField } from '../../fields/fields';
import { COUNT } from '../../fields/notations';
import { explained } from '../../glossary/explain';
import type { Update } from '../../planner/draft';
import { EarlierTraffic } from '../../planner/go-back';
import { replaceTraffic } from '../../planner/replacing';
import { ScenarioField } from '../../planner/scenario-field';
import type { ViewProps } from '../../planner/views';
import { usersFault, withSite } from './site-traffic';

const CARRIED = ['firewallRules', 'synFloodPerSecond'] as const;

export function NeedForm({ draft, update }: Omit<ViewProps, 'plan'>): ReactElement {
  const { site } = draft;
  const own = site?.replaced ?? draft;
  const kind = site?.kind ?? 'office';
  const users = site?.users ?? null;
  const goBack = (): void => update((current) => replaceTraffic(current, own));
  const updateDemand: Update = (change) =>
    update((current) => {
      const changed = { ...current, ...change(current) };
      return { ...changed, ...(site && withSite(changed, site)) };
    });
  // A stated share makes its service needed, so its box shows as ticked, and unticking it clears the share.
  const shared: string[] = SERVICE_KINDS.filter((service) => (draft.scenario[`${service}Share`] ?? 0) !== 0);
  const features = FEATURES.filter(
    (feature) => draft.parts.compare.features.includes(feature) || shared.includes(feature),
  );
  const need = (on: readonly string[], change: Parameters<Update>[0]): void =>
    update((current) => {
      const compare = { ...current.parts.compare, features: FEATURES.filter((feature) => on.includes(feature)) };
      return { ...change(current), parts: { ...current.parts, compare } };
    });
  const tick = (on: readonly string[]): void => {
    const unticked = SERVICE_KINDS.filter((service) => features.includes(service) && !on.includes(service));
    const cleared = Object.fromEntries(unticked.map((service) => [`${service}Share`, null]));
    need(on, ({ scenario }) => ({ scenario: { ...scenario, ...cleared } }));
  };
  const updateShare: Update = (change) => need(features, change);
  // These are entered with the plan's inputs, and would otherwise move the ranking unseen.
  const [carried] = useState(() =>
    CARRIED.filter((field) => draft.scenario[field] !== null && draft.scenario[field] !== 0),
  );

  return (
    <Stack gap="sm">
      <SimpleGrid cols={{ base: 2, sm: 3, md: 5 }} spacing="xs">
        <ScenarioField field="demandBitsPerSecond" draft={draft} update={updateDemand} />
        <NumberField
          path="site.users"
          label={`Number of ${SITES[kind].user}s`}
          description="Sets the traffic to a typical site’s"
          notation={COUNT}
          value={users}
          fault={usersFault(users)}
          onChange={(typed) => update((current) => withSite(current, { kind, users: typed }))}
        />
        <NativeSelect
          label="Kind of traffic"
          data={[
            { value: '', label: own.traffic.name },
            ...SITE_KINDS.map((value) => ({ value, label: SITES[value].label })),
          ]}
          value={site?.kind ?? ''}
          onChange={({ target }) => {
            const chosen = SITE_KINDS[target.selectedIndex - 1];
            if (chosen) update((current) => withSite(current, { kind: chosen, users }));
            else goBack();
          }}
        />
        <ScenarioField field="yearlyGrowth" draft={draft} update={update} />
        <ScenarioField field="targetUtilisation" draft={draft} update={update} />
        {carried.map((field) => (
          <ScenarioField key={field} field={field} draft={draft} update={update} />
        ))}
      </SimpleGrid>
      <Checkbox.Group label="Must be switched on" value={features} onChange={tick}>
        <Group gap="md" mt={4}>
          {FEATURES.map((feature) => (
            <Checkbox key={feature} value={feature} label={FEATURE_LABELS[feature]} />
          ))}
        </Group>
      </Checkbox.Group>
      <Text size="xs" c="dimmed" mt={-6}>
        {explained('What they mean: IPS, NGFW, threat protection, TLS decryption, IPsec.')}
      </Text>
      {(features.includes('tls') || features.includes('ipsec')) && (
        <SimpleGrid cols={{ base: 2, sm: 3, md: 5 }} spacing="xs">
          {features.includes('tls') && <ScenarioField field="tlsShare" draft={draft} update={updateShare} />}
          {features.includes('ipsec') && <ScenarioField field="ipsecShare" draft={draft} update={updateShare} />}
        </SimpleGrid>
      )}
      <Text size="sm">
        Ranked on <b>{draft.traffic.name}</b>. For a capture, a mix of your own, rules or a flood, see{' '}
        <TextLink to={{ search: '' }}>the plan’s inputs</TextLink>.
      </Text>
      <EarlierTraffic draft={draft} onPick={(choice) => update((current) => replaceTraffic(current, choice))} />
    </Stack>
  );
}
