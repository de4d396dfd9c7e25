import type { ReactElement } from 'react';
import type { Plan } from '../../../shared/plans/plan';
import type { Chapter } from '../../../shared/report/chapter';
import { clusterChapter } from '../../../shared/sizing/cluster/chapter';
import type { ViewProps } from '../../planner/views';
import { PartPanel } from '../part-panel';

const chapterOf = (plan: Plan): Chapter => clusterChapter(plan, plan.parts.cluster);

export function ClusterView(props: ViewProps): ReactElement {
  return <PartPanel {...props} name="cluster" chapterOf={chapterOf} />;
}
