/** The few inputs that a ranking needs, so that a user can compare devices without going through the planner. */
import { NativeSelect, SimpleGrid, Stack, Text } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { needing } from '../../shared/model/scenario';
import { siteSchema } from '../../shared/traffic/estimates';
import { SITE_KINDS, SITES } from '../../shared/traffic/sites';
import { TextLink } from '../components/buttons';
import { NumberField } from '../fields/fields';
import { COUNT } from '../fields/notations';
import type { DraftProps, Update } from '../plan/draft';
import { FeatureBoxes, tickedFeatures, withFeatures } from '../plan/feature-boxes';
import { EarlierTraffic, replaceTraffic } from '../plan/replacing';
import { numbersIn, SCENARIO_INPUTS, ScenarioField, ScenarioFields, type NumberName } from '../plan/scenario-inputs';
import { followingPeak, siteOf, withSite } from '../plan/site-traffic';

function usersFault(users: number | null): string | undefined {
  return siteSchema.shape.users.safeParse(users).error?.issues[0]?.message;
}

/** The inputs that say how much of the traffic needs a feature. */
const SHARE_INPUTS = numbersIn('more').flatMap((name) => {
  const feature = SCENARIO_INPUTS[name].shareOf;
  return feature ? [{ name, feature }] : [];
});
const OTHER_INPUTS = numbersIn('more').filter((name) => !SCENARIO_INPUTS[name].shareOf);
/** The peak rate is placed apart, ahead of the site's fields. */
const DEMAND_INPUTS = numbersIn('demand')
  .filter((name) => name !== 'demandBitsPerSecond')
  .toReversed();

export function CompareForm({ draft, update }: DraftProps): ReactElement {
  const site = siteOf(draft);
  const own = site?.replaced ?? draft;
  const kind = site?.kind ?? 'office';
  const users = site?.users ?? null;
  const goBack = (): void => update((current) => replaceTraffic(current, own));
  const isStated = (name: NumberName): boolean => (draft.scenario[name] ?? 0) !== 0;
  const features = tickedFeatures(needing(draft.scenario, draft.parts.compare.features));
  const shares = SHARE_INPUTS.filter(({ feature }) => features.includes(feature));
  // The feature stays ticked when its share is emptied.
  const updateShare: Update = (change) =>
    update((current) => withFeatures({ ...current, ...change(current) }, features));
  // Inputs that were set in the planner affect the ranking, so they are shown. They stay if they are then cleared.
  const [carried] = useState(() => OTHER_INPUTS.filter(isStated));

  return (
    <Stack gap="sm">
      <SimpleGrid cols={{ base: 2, sm: 3, md: 5 }} spacing="xs">
        <ScenarioField name="demandBitsPerSecond" draft={draft} update={followingPeak(update)} />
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
        <ScenarioFields names={[...DEMAND_INPUTS, ...carried]} draft={draft} update={update} />
      </SimpleGrid>
      <FeatureBoxes ticked={features} update={update} />
      {shares.length > 0 && (
        <SimpleGrid cols={{ base: 2, sm: 3, md: 5 }} spacing="xs">
          <ScenarioFields names={shares.map(({ name }) => name)} draft={draft} update={updateShare} />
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
