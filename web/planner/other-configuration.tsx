/** Where the plan's sheet lacks a needed feature, offers the configuration of the same device that has it. */
import { Anchor } from '@mantine/core';
import type { ReactElement } from 'react';
import { lackedBy } from '../../shared/devices/features';
import { deviceName } from '../../shared/devices/sheet';
import { neededFeatures } from '../../shared/model/scenario';
import type { Plan } from '../../shared/plans/plan';
import { choicesAmong } from '../../shared/questions/compare/candidates';
import { useCatalogue } from '../api/queries';
import { candidateChoice, type Update } from '../plan/draft';
import { replaceDevice } from '../plan/replacing';

export function OtherConfiguration({ plan, update }: { plan: Plan; update: Update }): ReactElement | null {
  const { device, scenario } = plan;
  const needed = neededFeatures(scenario);
  const configurations = useCatalogue().data?.items.filter(({ document }) =>
    (['vendor', 'model', 'firmware', 'evidence'] as const).every((field) => document[field] === device[field]),
  );
  const [nearest] = choicesAmong(configurations ?? [], needed);
  if (!nearest || lackedBy(nearest.document, needed).length > 0) return null;
  return (
    <Anchor
      component="button"
      size="sm"
      underline="always"
      ta="left"
      onClick={() => update((draft) => replaceDevice(draft, candidateChoice(nearest)))}
    >
      Use {deviceName(nearest.document)}
    </Anchor>
  );
}
