import { Stack } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { useEffect, useMemo, useState, type ReactElement } from 'react';
import { useLoaderData } from 'react-router';
import { PART_TITLES } from '../../shared/plans/parts';
import type { Plan } from '../../shared/plans/plan';
import type { Stored } from '../../shared/stored';
import { DemandPanel } from './demand-panel';
import { DevicePanel } from './device/device-panel';
import { keepDraft, keptDraft, workedExample, type Draft, type Update } from './draft';
import { evaluate, type Evaluation } from './evaluate';
import { FaultsContext } from './fields';
import { PlanBar } from './plan-bar';
import { ResultPanel } from './result/result-panel';
import { TrafficPanel } from './traffic/traffic-panel';
import { PartView, useView, ViewLinks } from './views';

function capacityLine({ report }: Evaluation): string {
  return report ? `Capacity: ${report.summary.capacity}` : 'No result yet';
}

function Planner({ saved, onReset }: { saved: Stored<Plan> | null; onReset: () => void }): ReactElement {
  const planId = saved?.id ?? null;
  const [draft, setDraft] = useState<Draft>(() => keptDraft(planId) ?? saved?.document ?? workedExample());
  const update: Update = (change) => setDraft((current) => ({ ...current, ...change(current) }));
  const evaluation = useMemo(() => evaluate(draft), [draft]);
  const isSaved = saved !== null && JSON.stringify(evaluation.plan) === JSON.stringify(saved.document);
  // Only changes are kept, so that an untouched draft never hides a newer version.
  useEffect(() => keepDraft(planId, isSaved ? null : draft), [planId, isSaved, draft]);
  useDocumentTitle(saved ? `${saved.name} · Headroom` : 'Headroom');
  const view = useView();
  const answer = view ? (
    <PartView name={view} draft={draft} update={update} plan={evaluation.plan} />
  ) : (
    <ResultPanel evaluation={evaluation} />
  );

  return (
    <FaultsContext value={evaluation.faults}>
      <PlanBar saved={saved} isSaved={isSaved} draft={draft} plan={evaluation.plan} update={update} onReset={onReset} />
      <ViewLinks />
      {view === 'compare' ? (
        answer
      ) : (
        <div className="planner" data-part={view}>
          <Stack gap="md">
            <TrafficPanel draft={draft} update={update} />
            {view !== 'sensor' && <DevicePanel draft={draft} update={update} />}
            <DemandPanel draft={draft} update={update} />
            <a className="result-bar" href="#result">
              {view ? PART_TITLES[view] : capacityLine(evaluation)} ↓
            </a>
          </Stack>
          <div id="result" className="result">
            {answer}
          </div>
        </div>
      )}
    </FaultsContext>
  );
}

export function PlannerPage(): ReactElement {
  const saved = useLoaderData<Stored<Plan> | null>();
  const [resets, setResets] = useState(0);
  const reset = (): void => {
    keepDraft(saved?.id ?? null, null);
    setResets(resets + 1);
  };
  return <Planner key={`${saved?.id} ${resets}`} saved={saved} onReset={reset} />;
}
