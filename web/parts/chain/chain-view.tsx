import type { ReactElement } from 'react';
import type { Plan } from '../../../shared/plans/plan';
import type { Chapter } from '../../../shared/report/chapter';
import { chainChapter } from '../../../shared/sizing/chain/chapter';
import type { ViewProps } from '../../planner/views';
import { PartPanel } from '../part-panel';

const chapterOf = (plan: Plan): Chapter => chainChapter(plan, plan.parts.chain);

export function ChainView(props: ViewProps): ReactElement {
  return <PartPanel {...props} name="chain" chapterOf={chapterOf} />;
}
