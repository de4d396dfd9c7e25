import type { ReactElement } from 'react';
import { EVIDENCE_LABELS } from '../../shared/devices/sheet';
import { plans, profiles } from '../api/client';
import { usePlanImport } from '../planner/import-plan';
import { Library } from './library';

export function PlansPage(): ReactElement {
  const importer = usePlanImport(plans.create);
  return (
    <Library
      title="Plans"
      collection={plans}
      action={importer}
      columns={[
        ['Device', ({ deviceName }) => deviceName],
        ['Evidence', ({ deviceEvidence }) => EVIDENCE_LABELS[deviceEvidence]],
        ['Traffic', ({ trafficName }) => trafficName],
      ]}
      linkTo={({ id }) => `/plans/${id}`}
      whenEmpty="No plans yet. “Save plan” in the planner keeps a device, its traffic and the demand at an address of their own."
    />
  );
}

export function ProfilesPage(): ReactElement {
  return (
    <Library
      title="Traffic profiles"
      collection={profiles}
      savedOnly
      columns={[]}
      linkTo={({ id }) => `/?traffic=${id}`}
      whenEmpty="No profiles yet. Drop a capture or type a mix in the planner, and choose “Save profile”."
    />
  );
}
