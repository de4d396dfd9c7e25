/** The few things that a ranking needs, so that nobody has to go through the planner for it. */
import { Checkbox, Group, NativeSelect, SimpleGrid, Stack, Text } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { FEATURE_LABELS } from '../../../shared/devices/configurations';
import { FEATURES } from '../../../shared/devices/sheet';
import { formatBitRate, formatCount } from '../../../shared/format';
import { SERVICE_KINDS } from '../../../shared/model/services';
import { siteProfile, siteSchema } from '../../../shared/traffic/estimates';
import { PRESETS } from '../../../shared/traffic/presets';
import { SITE_KINDS, SITES, type SiteKind } from '../../../shared/traffic/sites';
import { TextLink } from '../../components/text-link';
import { NumberField } from '../../fields/fields';
import { COUNT } from '../../fields/notations';
import { explained } from '../../glossary/explain';
import { withTraffic, type Draft } from '../../planner/draft';
import { ScenarioField } from '../../planner/scenario-field';
import type { ViewProps } from '../../planner/views';

const CARRIED = ['firewallRules', 'synFloodPerSecond'] as const;

interface Site {
  kind: SiteKind;
  users: number | null;
}

/** The demand is the peak, so the link is taken to be one that it just fills. Without either figure, it is the kind's usual mix. */
function trafficOf({ kind, users }: Site, demand: number | null): Partial<Draft> {
  const linkBitsPerSecond = demand && users !== null ? demand / (1 + SITES[kind].returnShare) : null;
  const usersOrAsMany = users ?? (demand && Math.max(1, Math.round(demand / SITES[kind].bitsPerSecondPerUser)));
  const { data } = siteSchema.safeParse({ site: kind, users: usersOrAsMany, linkBitsPerSecond });
  const usual = PRESETS.find(({ id }) => id === kind);
  if (!data) return usual && users === null ? withTraffic(usual.document, usual) : {};
  const { label, user } = SITES[kind];
  const name = `${label}${users ? ` with ${formatCount(users, user)}` : ''}${demand ? `, peaking at ${formatBitRate(demand)}` : ''}`;
  return withTraffic({ ...siteProfile(data), name }, null);
}

export function NeedForm({ draft, update }: Omit<ViewProps, 'plan'>): ReactElement {
  /** `null` while the plan's own traffic is used. */
  const [site, setSite] = useState<Site | null>(null);
  const [own] = useState(() => ({ traffic: draft.traffic, trafficFrom: draft.trafficFrom }));
  const choose = (chosen: Site | null): void => {
    setSite(chosen);
    update(({ scenario }) => (chosen ? trafficOf(chosen, scenario.demandBitsPerSecond) : own));
  };
  const updateDemand: ViewProps['update'] = (change) =>
    update((current) => {
      const changed = change(current);
      return { ...changed, ...(site && trafficOf(site, changed.scenario?.demandBitsPerSecond ?? null)) };
    });
  // A stated share makes its service needed, so its box shows as ticked, and unticking it clears the share.
  const shared: string[] = SERVICE_KINDS.filter((service) => draft.scenario[`${service}Share`]);
  const features = FEATURES.filter(
    (feature) => draft.parts.compare.features.includes(feature) || shared.includes(feature),
  );
  const need = (on: readonly string[], change: Parameters<ViewProps['update']>[0]): void =>
    update((current) => {
      const compare = { ...current.parts.compare, features: FEATURES.filter((feature) => on.includes(feature)) };
      return { ...change(current), parts: { ...current.parts, compare } };
    });
  const tick = (on: readonly string[]): void => {
    const unticked = SERVICE_KINDS.filter((service) => features.includes(service) && !on.includes(service));
    const cleared = Object.fromEntries(unticked.map((service) => [`${service}Share`, null]));
    need(on, ({ scenario }) => ({ scenario: { ...scenario, ...cleared } }));
  };
  const updateShare: ViewProps['update'] = (change) => need(features, change);
  // These are entered with the plan's inputs, and would otherwise move the ranking unseen.
  const [carried] = useState(() =>
    CARRIED.filter((field) => draft.scenario[field] !== null && draft.scenario[field] !== 0),
  );
  const kind = site?.kind ?? 'office';

  return (
    <Stack gap="sm">
      <SimpleGrid cols={{ base: 2, sm: 3, md: 5 }} spacing="xs">
        <ScenarioField field="demandBitsPerSecond" draft={draft} update={updateDemand} />
        <NumberField
          path="site.users"
          label={`Number of ${SITES[kind].user}s`}
          description="Sets the traffic to a typical site’s"
          notation={COUNT}
          value={site?.users ?? null}
          fault={site?.users === 0 ? 'Must be at least 1.' : undefined}
          onChange={(users) => choose({ kind, users })}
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
            choose(chosen ? { kind: chosen, users: site?.users ?? null } : null);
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
    </Stack>
  );
}
