import { Stack } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { useCallback, useEffect, useMemo, useState, type ReactElement } from 'react';
import { useLoaderData } from 'react-router';
import type { Stored } from '../../shared/api/stored';
import type { Plan } from '../../shared/plans/plan';
import { QUESTION_TITLES } from '../../shared/questions/choices';
import { FaultsContext } from '../fields/faults';
import { endOffer } from '../undo/offer';
import { RestoreContext } from '../undo/restore';
import { DemandPanel } from './demand-panel';
import { DevicePanel } from './device/device-panel';
import { keepDraft, keptDraft, workedExample, type Draft, type Restart, type Update } from './draft';
import { evaluate, type Evaluation } from './evaluate';
import { PlanBar } from './plan-bar';
import { readyToCompare } from './replacing';
import { ResultPanel } from './result/result-panel';
import { TrafficPanel } from './traffic/traffic-panel';
import { PartView, useView, ViewLinks } from './views';

function capacityLine({ report }: Evaluation): string {
  if (!report) return 'No result yet';
  const { capacity, verdict } = report.summary;
  return `Capacity: ${capacity}${verdict ? ` · ${verdict.label}` : ''}`;
}

function Planner({ saved, onRestart }: { saved: Stored<Plan> | null; onRestart: Restart }): ReactElement {
  const planId = saved?.id ?? null;
  const [draft, setDraft] = useState<Draft>(() => keptDraft(planId) ?? saved?.document ?? workedExample());
  const update: Update = (change) => {
    // Undoing an earlier step would now take this change with it.
    void endOffer();
    setDraft((current) => ({ ...current, ...change(current) }));
  };
  const view = useView();
  const [lastView, setLastView] = useState<typeof view>(null);
  if (view !== lastView) {
    setLastView(view);
    if (view === 'compare' && !saved && draft.name === '') setDraft(readyToCompare(draft));
  }
  const evaluation = useMemo(() => evaluate(draft), [draft]);
  const isSaved = saved !== null && JSON.stringify(evaluation.plan) === JSON.stringify(saved.document);
  // Only changes are kept, so that an untouched draft never hides a newer version.
  useEffect(() => keepDraft(planId, isSaved ? null : draft), [planId, isSaved, draft]);
  useDocumentTitle(saved ? `${saved.name} · Headroom` : 'Headroom');
  const restore = useCallback(() => setDraft(draft), [draft]);
  const isComparing = view === 'compare';
  const answer = view ? (
    <PartView name={view} draft={draft} update={update} plan={evaluation.plan} />
  ) : (
    <ResultPanel evaluation={evaluation} draft={draft} update={update} />
  );

  return (
    <FaultsContext value={evaluation.faults}>
      <RestoreContext value={restore}>
        <PlanBar
          saved={saved}
          isSaved={isSaved}
          draft={draft}
          plan={evaluation.plan}
          update={update}
          onRestart={onRestart}
        />
        <ViewLinks />
        {isComparing && answer}
        {/* The traffic stays while it is out of sight, so that a file being read is read to its end. */}
        <div className="planner" hidden={isComparing}>
          <Stack gap="md">
            <TrafficPanel draft={draft} update={update} />
            {!isComparing && view !== 'sensor' && <DevicePanel draft={draft} update={update} />}
            {!isComparing && <DemandPanel draft={draft} update={update} isForSensor={view === 'sensor'} />}
            <a className="result-bar" href="#result">
              {view ? QUESTION_TITLES[view] : capacityLine(evaluation)} ↓
            </a>
          </Stack>
          <div key={view} id="result" className="result">
            {!isComparing && answer}
          </div>
        </div>
      </RestoreContext>
    </FaultsContext>
  );
}

export function PlannerPage(): ReactElement {
  const saved = useLoaderData<Stored<Plan> | null>();
  const [resets, setResets] = useState(0);
  const restart: Restart = (draft) => {
    keepDraft(saved?.id ?? null, draft);
    setResets((count) => count + 1);
  };
  return <Planner key={`${saved?.id} ${resets}`} saved={saved} onRestart={restart} />;
}
