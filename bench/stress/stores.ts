/** A new database of either kind, as the options that start a server on it. */
import { findPrograms, startCluster, type Cluster } from '../../fixtures/testing/throwaway-postgres';
import type { Trial } from './trial';

export async function throwawayPostgres(trial: Trial): Promise<Cluster> {
  const programs = findPrograms();
  if (programs === undefined) throw new Error('It needs PostgreSQL. Install it, so that initdb can be found.');
  const cluster = await startCluster(programs);
  trial.defer(cluster.stop);
  return cluster;
}

export const STORES = ['SQLite', 'PostgreSQL'] as const;
export type StoreKind = (typeof STORES)[number];

export interface Store {
  data: string;
  env: { DATABASE_URL: string };
}

export async function newStore(trial: Trial, kind: StoreKind): Promise<Store> {
  return { data: trial.folder(), env: { DATABASE_URL: kind === 'SQLite' ? '' : (await throwawayPostgres(trial)).url } };
}
