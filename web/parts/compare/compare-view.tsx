import type { ReactElement } from 'react';
import type { Plan } from '../../../shared/plans/plan';
import type { Chapter } from '../../../shared/report/chapter';
import { compareChapter } from '../../../shared/sizing/compare/chapter';
import type { ViewProps } from '../../planner/views';
import { PartPanel } from '../part-panel';

const chapterOf = (plan: Plan): Chapter => compareChapter(plan, plan.parts.compare, []);

export function CompareView(props: ViewProps): ReactElement {
  return <PartPanel {...props} name="compare" chapterOf={chapterOf} />;
}
