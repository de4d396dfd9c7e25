/** The questions that the planner can ask of one plan. The address says which is open. */
import type { ComponentType, ReactElement } from 'react';
import { Link, useSearchParams } from 'react-router';
import { PART_NAMES, PART_TITLES, type PartName, type Parts } from '../../shared/plans/parts';
import type { Plan } from '../../shared/plans/plan';
import { onDemand } from '../components/on-demand';
import { useHasFaultUnder } from '../fields/faults';
import type { Draft, Update } from './draft';

export interface ViewProps {
  draft: Draft;
  update: Update;
  /** `null` while the draft has faults. */
  plan: Plan | null;
}

const PART_VIEWS: Record<PartName, ComponentType<ViewProps>> = {
  compare: onDemand(async () => (await import('../parts/compare/compare-view')).CompareView),
  whatIf: onDemand(async () => (await import('../parts/what-if/what-if-view')).WhatIfView),
  chain: onDemand(async () => (await import('../parts/chain/chain-view')).ChainView),
  tuning: onDemand(async () => (await import('../parts/tuning/tuning-view')).TuningView),
  cluster: onDemand(async () => (await import('../parts/cluster/cluster-view')).ClusterView),
  sensor: onDemand(async () => (await import('../parts/sensor/sensor-view')).SensorView),
};

export function PartView({ name, ...props }: ViewProps & { name: PartName }): ReactElement {
  const View = PART_VIEWS[name];
  return <View {...props} />;
}

/** Changes some of one part's settings. */
export function partUpdater<Name extends keyof Parts>(
  update: Update,
  name: Name,
): (change: Partial<Parts[Name]>) => void {
  return (change) => update(({ parts }) => ({ parts: { ...parts, [name]: { ...parts[name], ...change } } }));
}

/** `null` for the prediction itself. */
export function useView(): PartName | null {
  const [address] = useSearchParams();
  return PART_NAMES.find((name) => name === address.get('view')) ?? null;
}

/** These are in the scenario, but entered in the tuning view. */
const TUNING_PATHS = ['instances', 'depthBytes', 'ipsRules', 'bypass'].map((field) => `scenario.${field}`);

function pathsOf(name: PartName): string[] {
  return name === 'tuning' ? TUNING_PATHS : [`parts.${name}`];
}

function inputsHiddenBy(view: PartName | null): string[] {
  if (view === 'compare') return ['traffic', 'device'];
  return view === 'sensor' ? ['device'] : [];
}

function ViewLink({ name }: { name: PartName | null }): ReactElement {
  const open = useView();
  const hasFault = useHasFaultUnder(...(name === null ? inputsHiddenBy(open) : pathsOf(name)));
  return (
    <Link to={{ search: name ? `?view=${name}` : '' }} className="view-link" aria-current={open === name && 'true'}>
      {name ? PART_TITLES[name] : 'One device'}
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
      {PART_NAMES.filter((name) => name !== 'compare').map((name) => (
        <ViewLink key={name} name={name} />
      ))}
    </nav>
  );
}
