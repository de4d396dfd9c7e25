import { Text } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { formatBitRate } from '../../../shared/base/format';
import { siteProfile } from '../../../shared/traffic/estimates';
import type { Profile } from '../../../shared/traffic/profile';
import { SITES, type SiteKind } from '../../../shared/traffic/sites';
import { BIT_RATE, COUNT } from '../../fields/notations';
import { EstimateForm, type EstimateField } from './estimate-form';

type Name = 'users' | 'linkBitsPerSecond';

function fieldsOf(kind: SiteKind): EstimateField<Name>[] {
  const { user, bitsPerSecondPerUser } = SITES[kind];
  return [
    {
      name: 'users',
      label: `Number of ${user}s`,
      description: `Assumed ${formatBitRate(bitsPerSecondPerUser)} each`,
      notation: COUNT,
    },
    { name: 'linkBitsPerSecond', label: 'Link rate', description: 'One way, like 1 Gbit/s', notation: BIT_RATE },
  ];
}

export function SiteForm({ onProfile }: { onProfile: (profile: Profile) => void }): ReactElement {
  const [values, setValues] = useState<Record<Name, number | null>>({ users: null, linkBitsPerSecond: null });
  return (
    <EstimateForm
      fields={fieldsOf}
      values={values}
      onChange={setValues}
      build={(site) => siteProfile({ site, ...values })}
      onProfile={onProfile}
    >
      <Text size="xs" c="dimmed">
        Give either figure, or both. You get a typical mix, which is assumed and which you can edit afterwards.
      </Text>
    </EstimateForm>
  );
}
