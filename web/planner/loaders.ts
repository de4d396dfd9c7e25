import { replace, type LoaderFunctionArgs } from 'react-router';
import type { Plan } from '../../shared/plans/plan';
import type { SharedDocument, Stored } from '../../shared/stored';
import { devices, plans, profiles } from '../api/client';
import { ask } from '../api/transport';
import { keepDraft, keptDraft, noteTrafficChosen, withDevice, withTraffic, workedExample, type Draft } from './draft';

/** `/?device=ID&traffic=ID` puts those into the unsaved plan. */
export async function loadNewPlan({ request }: LoaderFunctionArgs): Promise<Response | null> {
  const { searchParams } = new URL(request.url);
  const deviceId = searchParams.get('device');
  const trafficId = searchParams.get('traffic');
  if (!deviceId && !trafficId) return null;
  const [device, traffic] = await Promise.all([
    deviceId ? devices.get(deviceId) : null,
    trafficId ? profiles.get(trafficId) : null,
  ]);
  if (traffic) noteTrafficChosen(true);
  keepDraft(null, {
    ...(keptDraft(null) ?? workedExample()),
    ...(device && withDevice(device)),
    ...(traffic && withTraffic(traffic.document, traffic)),
  });
  return replace('/');
}

export function loadSavedPlan({ params }: LoaderFunctionArgs): Promise<Stored<Plan>> {
  return plans.get(params.id ?? '');
}

/** The planner's query parameter that says what kind of shared document it was opened with. */
export const COPY_OF = 'copy-of';

function draftWith(shared: SharedDocument): Draft {
  if (shared.kind === 'plan') return shared.document;
  const draft = keptDraft(null) ?? workedExample();
  return shared.kind === 'device'
    ? { ...draft, device: shared.document, deviceFrom: null }
    : { ...draft, ...withTraffic(shared.document, null) };
}

/** Puts a shared document into the unsaved plan, and takes the link's token out of the address bar. */
export async function loadShared({ params }: LoaderFunctionArgs): Promise<Response> {
  const shared = await ask<SharedDocument>('GET', `/shared/${encodeURIComponent(params.token ?? '')}`);
  if (shared.kind !== 'device') noteTrafficChosen(true);
  keepDraft(null, draftWith(shared));
  return replace(`/?${COPY_OF}=${shared.kind}`);
}
