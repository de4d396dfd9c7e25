import { MultiSelect } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useCallback, type ReactElement } from 'react';
import { useNavigate } from 'react-router';
import { InputError } from '../../../shared/errors';
import type { Plan } from '../../../shared/plans/plan';
import { assumptionsBlock } from '../../../shared/report/chapter';
import type { Candidate, Choice } from '../../../shared/sizing/compare/candidates';
import { answerBlocks, compareChapter, mixBlocks, type CompareChapter } from '../../../shared/sizing/compare/chapter';
import { MAX_OTHER_MIXES } from '../../../shared/sizing/compare/settings';
import type { Page } from '../../../shared/stored';
import { PRESETS } from '../../../shared/traffic/presets';
import { ask } from '../../api/transport';
import { Blocks } from '../../components/blocks';
import { ErrorAlert } from '../../components/error-alert';
import { replaceDevice } from '../../planner/replacing';
import { partUpdater, type ViewProps } from '../../planner/views';
import { PartPanel } from '../part-panel';
import { NeedForm } from './need-form';
import { Ranking } from './ranking';

const MIX_CHOICES = PRESETS.map(({ id, document }) => ({ value: id, label: document.name }));

export function CompareView(props: ViewProps): ReactElement {
  const { draft, update } = props;
  const navigate = useNavigate();
  const { data, error, refetch } = useQuery({
    queryKey: ['device', 'catalogue'],
    queryFn: () => ask<Page<Candidate>>('GET', '/catalogue'),
    // Comparing thousands of sheets with their last copies would take longer than ranking them.
    structuralSharing: false,
  });
  const chapterOf = useCallback(
    (plan: Plan): CompareChapter => {
      if (!data) throw new InputError(error ? 'Ranking needs the catalogue.' : 'Loading the catalogue…');
      return compareChapter(plan, plan.parts.compare, data.items);
    },
    [data, error],
  );
  const planWith = ({ id, version, document }: Choice, { result }: CompareChapter): void => {
    const deviceFrom = id === null || version === null ? null : { id, version };
    const { tlsShare, ipsecShare } = result.scenario;
    update((current) => ({
      ...replaceDevice(current, { device: document, deviceFrom }),
      scenario: { ...current.scenario, tlsShare, ipsecShare },
    }));
    void navigate({ search: '' });
  };

  const render = (chapter: CompareChapter): ReactElement => (
    <>
      <Blocks blocks={answerBlocks(chapter.result)} />
      <Ranking chapter={chapter} onPick={(choice) => planWith(choice, chapter)} />
      <MultiSelect
        label="Other mixes to show the first devices on"
        description="The fastest device on one mix is often not the fastest on another."
        maxValues={MAX_OTHER_MIXES}
        data={MIX_CHOICES}
        value={draft.parts.compare.mixes}
        onChange={(mixes) => partUpdater(update, 'compare')({ mixes })}
      />
      <Blocks blocks={[...mixBlocks(chapter.result), assumptionsBlock(chapter.result)]} />
    </>
  );
  return (
    <PartPanel {...props} name="compare" chapterOf={chapterOf} render={render}>
      <NeedForm draft={draft} update={update} />
      <ErrorAlert error={error} onRetry={refetch} />
    </PartPanel>
  );
}
