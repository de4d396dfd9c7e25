import type { ReactElement } from 'react';
import type { Plan } from '../../../shared/plans/plan';
import type { Chapter } from '../../../shared/report/chapter';
import { tuningChapter } from '../../../shared/sizing/tuning/chapter';
import type { ViewProps } from '../../planner/views';
import { PartPanel } from '../part-panel';

const chapterOf = (plan: Plan): Chapter => tuningChapter(plan);

export function TuningView(props: ViewProps): ReactElement {
  return <PartPanel {...props} name="tuning" chapterOf={chapterOf} />;
}
