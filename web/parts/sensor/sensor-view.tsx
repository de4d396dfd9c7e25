import type { ReactElement } from 'react';
import type { Plan } from '../../../shared/plans/plan';
import type { Chapter } from '../../../shared/report/chapter';
import { sensorChapter } from '../../../shared/sizing/sensor/chapter';
import type { ViewProps } from '../../planner/views';
import { PartPanel } from '../part-panel';

const chapterOf = (plan: Plan): Chapter => sensorChapter(plan, plan.parts.sensor);

export function SensorView(props: ViewProps): ReactElement {
  return <PartPanel {...props} name="sensor" chapterOf={chapterOf} />;
}
