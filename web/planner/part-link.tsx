import { Anchor } from '@mantine/core';
import type { ReactElement } from 'react';
import { Link } from 'react-router';
import type { PartName } from '../../shared/plans/parts';

export function PartLink({ name, children }: { name: PartName; children: string }): ReactElement {
  return (
    <Anchor component={Link} to={{ search: `?view=${name}` }} size="sm" underline="always">
      {children}
    </Anchor>
  );
}
