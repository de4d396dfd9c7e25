/** The share of each traffic class that an IPS lets pass, in a fold of its own. */
import { SimpleGrid, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { groupBy } from '../../shared/base/collections';
import type { IpsSettings } from '../../shared/model/scenario';
import { classKey } from '../../shared/traffic/classes';
import type { Profile } from '../../shared/traffic/profile';
import { Fold } from '../components/containers';
import { NumberField } from '../fields/fields';
import { PERCENT } from '../fields/notations';

interface BypassProps extends Pick<IpsSettings, 'bypass'> {
  /** Of the list within the plan. */
  path: string;
  traffic: Profile;
  onChange: (change: Pick<IpsSettings, 'bypass'>) => void;
}

/** A class that the traffic no longer has keeps its field, so that its share can be cleared. */
export function BypassFields({ path, traffic, bypass, onChange }: BypassProps): ReactElement {
  const names = [...traffic.classes.map(({ name }) => name), ...bypass.map((entry) => entry.class)];
  return (
    <Fold title="Bypass trusted traffic" mustShow={bypass.length > 0}>
      <Text size="xs" c="dimmed">
        The share of each class that passes without inspection, such as backups between your own servers.
      </Text>
      <SimpleGrid cols={{ base: 2, sm: 3 }} spacing="xs">
        {[...groupBy(names.filter(classKey), classKey)].map(([key, [name]]) => {
          const at = bypass.findIndex((entry) => classKey(entry.class) === key);
          const others = bypass.filter((_, index) => index !== at);
          return (
            <NumberField
              key={key}
              path={`${path}.${at}.share`}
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
    </Fold>
  );
}
