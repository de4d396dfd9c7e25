import { MultiSelect } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useCallback, type ReactElement } from 'react';
import { useNavigate } from 'react-router';
import type { Page } from '../../../shared/api/stored';
import { InputError } from '../../../shared/base/errors';
import { PRESETS } from '../../../shared/catalogue/presets';
import { assumptionsBlock } from '../../../shared/explain/answer';
import type { Plan } from '../../../shared/plans/plan';
import { answerBlocks, compareAnswer, mixBlocks, type CompareAnswer } from '../../../shared/questions/compare/answer';
import type { Candidate, Choice } from '../../../shared/questions/compare/candidates';
import { MAX_OTHER_MIXES } from '../../../shared/questions/compare/schema';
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
  const answerOf = useCallback(
    (plan: Plan): CompareAnswer => {
      if (!data) throw new InputError(error ? 'Ranking needs the catalogue.' : 'Loading the catalogue…');
      return compareAnswer(plan, plan.parts.compare, data.items);
    },
    [data, error],
  );
  const planWith = ({ id, version, document }: Choice, { result }: CompareAnswer): void => {
    const deviceFrom = id === null || version === null ? null : { id, version };
    const { tlsShare, ipsecShare } = result.scenario;
    update((current) => ({
      ...replaceDevice(current, { device: document, deviceFrom }),
      scenario: { ...current.scenario, tlsShare, ipsecShare },
    }));
    void navigate({ search: '' });
  };

  const render = (answer: CompareAnswer): ReactElement => (
    <>
      <Blocks blocks={answerBlocks(answer.result)} />
      <Ranking answer={answer} onPick={(choice) => planWith(choice, answer)} />
      <MultiSelect
        label="Other mixes to show the first devices on"
        description="The fastest device on one mix is often not the fastest on another."
        maxValues={MAX_OTHER_MIXES}
        data={MIX_CHOICES}
        value={draft.parts.compare.mixes}
        onChange={(mixes) => partUpdater(update, 'compare')({ mixes })}
      />
      <Blocks blocks={[...mixBlocks(answer.result), assumptionsBlock(answer.result)]} />
    </>
  );
  return (
    <PartPanel {...props} name="compare" answerOf={answerOf} render={render}>
      <NeedForm draft={draft} update={update} />
      <ErrorAlert error={error} onRetry={refetch} />
    </PartPanel>
  );
}
