import type { ReactElement } from 'react';
import type { Plan } from '../../../shared/plans/plan';
import type { Chapter } from '../../../shared/report/chapter';
import { whatIfChapter } from '../../../shared/sizing/what-if/chapter';
import type { ViewProps } from '../../planner/views';
import { PartPanel } from '../part-panel';

const chapterOf = (plan: Plan): Chapter => whatIfChapter(plan, plan.parts.whatIf);

export function WhatIfView(props: ViewProps): ReactElement {
  return <PartPanel {...props} name="whatIf" chapterOf={chapterOf} />;
}
