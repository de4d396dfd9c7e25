import { Text } from '@mantine/core';
import { useMemo, useState, type ReactElement } from 'react';
import { formatCount } from '../../shared/base/format';
import type { Review } from '../../shared/devices/read-sheets';
import { Panel } from '../components/panel';
import { marksOf, type Place } from './marks';
import { ProblemList } from './problem-list';
import { SheetGrid } from './sheet-grid';
import type { FileReview } from './use-review';

function verdictOn({ errors, warnings }: Review): string {
  const doubts = formatCount(warnings.length, 'warning');
  if (errors.length > 0)
    return `${formatCount(errors.length, 'error')} to mend${warnings.length > 0 ? `, and ${doubts}` : ''}.`;
  return warnings.length > 0 ? `No errors, and ${doubts} that will stay on the sheets.` : 'No problems.';
}

export function CheckPanel({ name, review, grids, isStale, edit }: FileReview & { name: string }): ReactElement {
  const marks = useMemo(() => (review ? marksOf(review, review.grids) : []), [review]);
  const [wanted, setWanted] = useState<Place | null>(null);
  return (
    <Panel title="2. Check">
      <Text size="sm" role="status" fw={600}>
        {name}: {review && !isStale ? verdictOn(review) : 'Checking…'}
      </Text>
      {marks.length > 0 && <ProblemList marks={marks} onShow={(place) => setWanted({ ...place })} />}
      {grids.map((grid, index) => (
        <SheetGrid
          key={index}
          grid={grid}
          marks={marks.filter(({ place }) => place?.grid === index)}
          wanted={wanted?.grid === index ? wanted : null}
          onEdit={(cell, text) => edit({ ...cell, grid: index }, text)}
        />
      ))}
      {grids.length > 0 && (
        <Text size="xs" c="dimmed">
          Type in a cell to mend it here, which leaves your file as it is. Or mend the file and drop it again.
        </Text>
      )}
    </Panel>
  );
}
