/** The questions that the planner can ask of one plan. The address says which is open. */
import type { ComponentType, ReactElement } from 'react';
import { Link, useSearchParams } from 'react-router';
import type { Plan, QuestionSettings } from '../../shared/plans/plan';
import { QUESTION_NAMES, QUESTION_TITLES, type QuestionName } from '../../shared/questions/choices';
import { onDemand } from '../components/on-demand';
import { useHasFaultUnder } from '../fields/faults';
import type { Draft, Update } from './draft';

export interface ViewProps {
  draft: Draft;
  update: Update;
  /** `null` while the draft has faults. */
  plan: Plan | null;
}

const PART_VIEWS: Record<QuestionName, ComponentType<ViewProps>> = {
  compare: onDemand(async () => (await import('../questions/compare/compare-view')).CompareView),
  whatIf: onDemand(async () => (await import('../questions/what-if/what-if-view')).WhatIfView),
  chain: onDemand(async () => (await import('../questions/chain/chain-view')).ChainView),
  tuning: onDemand(async () => (await import('../questions/tuning/tuning-view')).TuningView),
  cluster: onDemand(async () => (await import('../questions/cluster/cluster-view')).ClusterView),
  sensor: onDemand(async () => (await import('../questions/sensor/sensor-view')).SensorView),
};

export function PartView({ name, ...props }: ViewProps & { name: QuestionName }): ReactElement {
  const View = PART_VIEWS[name];
  return <View {...props} />;
}

/** Changes some of one part's settings. */
export function partUpdater<Name extends keyof QuestionSettings>(
  update: Update,
  name: Name,
): (change: Partial<QuestionSettings[Name]>) => void {
  return (change) => update(({ parts }) => ({ parts: { ...parts, [name]: { ...parts[name], ...change } } }));
}

/** `null` for the prediction itself. */
export function useView(): QuestionName | null {
  const [address] = useSearchParams();
  return QUESTION_NAMES.find((name) => name === address.get('view')) ?? null;
}

/** These are in the scenario, but entered in the tuning view. */
const TUNING_PATHS = ['instances', 'depthBytes', 'ipsRules', 'bypass'].map((field) => `scenario.${field}`);

function pathsOf(name: QuestionName): string[] {
  return name === 'tuning' ? TUNING_PATHS : [`parts.${name}`];
}

function inputsHiddenBy(view: QuestionName | null): string[] {
  if (view === 'compare') return ['traffic', 'device'];
  return view === 'sensor' ? ['device'] : [];
}

function ViewLink({ name }: { name: QuestionName | null }): ReactElement {
  const open = useView();
  const hasFault = useHasFaultUnder(...(name === null ? inputsHiddenBy(open) : pathsOf(name)));
  return (
    <Link to={{ search: name ? `?view=${name}` : '' }} className="view-link" aria-current={open === name && 'true'}>
      {name ? QUESTION_TITLES[name] : 'One device'}
      {name === 'compare' && ' all'}
      {hasFault && <span className="view-fault"> (has a fault)</span>}
    </Link>
  );
}

export function ViewLinks(): ReactElement {
  return (
    <nav aria-label="Questions" className="view-links">
      <ViewLink name={null} />
      <ViewLink name="compare" />
      <span className="view-divider">Go further</span>
      {QUESTION_NAMES.filter((name) => name !== 'compare').map((name) => (
        <ViewLink key={name} name={name} />
      ))}
    </nav>
  );
}
