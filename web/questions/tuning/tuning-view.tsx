import { Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { blocksOf, type Answer } from '../../../shared/explain/answer';
import type { IpsSettings } from '../../../shared/model/tuning/tuning';
import { REMEDIES_TITLE, tuningAnswer } from '../../../shared/questions/tuning/answer';
import type { TuningResult } from '../../../shared/questions/tuning/schema';
import { Blocks } from '../../components/blocks';
import { explained } from '../../glossary/explain';
import type { ViewProps } from '../../planner/views';
import { PartPanel } from '../part-panel';
import { RemedyList } from './remedy-list';
import { SettingsForm } from './settings-form';

export function TuningView(props: ViewProps): ReactElement {
  const change = (settings: Partial<IpsSettings>): void =>
    props.update(({ scenario }) => ({ scenario: { ...scenario, ...settings } }));

  /** The table of changes gives way to a list with buttons. */
  const render = (answer: Answer<TuningResult>): ReactElement => {
    const blocks = blocksOf(answer);
    const at = blocks.findIndex((block) => block.type === 'table' && block.table.title === REMEDIES_TITLE);
    if (at < 0) return <Blocks blocks={blocks} />;
    return (
      <>
        <Blocks blocks={blocks.slice(0, at)} />
        <RemedyList remedies={answer.result.remedies} onApply={change} />
        <Blocks blocks={blocks.slice(at + 1)} />
      </>
    );
  };

  return (
    <PartPanel {...props} name="tuning" answerOf={tuningAnswer} render={render}>
      <Text size="sm">
        {explained(
          'What would make an IPS carry more: further instances, a smaller inspection depth, fewer rules or a bypass.',
        )}
      </Text>
      <SettingsForm draft={props.draft} onChange={change} />
    </PartPanel>
  );
}
