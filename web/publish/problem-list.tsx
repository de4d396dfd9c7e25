import { Anchor, List, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { describeProblem } from '../../shared/base/errors';
import type { Mark, Place } from './marks';
import { usePaged } from './use-paged';

const LEVELS = {
  error: ['Error', 'var(--mantine-color-error)'],
  warning: ['Warning', 'var(--headroom-warning)'],
} as const;

export function ProblemList({
  marks,
  onShow,
}: {
  marks: readonly Mark[];
  onShow: (place: Place) => void;
}): ReactElement {
  const { shown, pager } = usePaged(marks, 10, 'problems');
  return (
    <>
      <List size="sm" spacing={4} listStyleType="none" p={0} aria-label="Problems">
        {shown.map(({ level, problem, place }, index) => (
          <List.Item key={index}>
            <Text span inherit fw={600} c={LEVELS[level][1]}>
              {LEVELS[level][0]}:
            </Text>{' '}
            {describeProblem(problem)}{' '}
            {place && (
              <Anchor component="button" type="button" inherit underline="always" onClick={() => onShow(place)}>
                Go to the cell
              </Anchor>
            )}
          </List.Item>
        ))}
      </List>
      {pager}
    </>
  );
}
