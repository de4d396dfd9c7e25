import { Anchor } from '@mantine/core';
import type { ReactElement } from 'react';
import { Link } from 'react-router';
import type { QuestionName } from '../../shared/questions/choices';

export function PartLink({ name, children }: { name: QuestionName; children: string }): ReactElement {
  return (
    <Anchor component={Link} to={{ search: `?view=${name}` }} size="sm" underline="always">
      {children}
    </Anchor>
  );
}
