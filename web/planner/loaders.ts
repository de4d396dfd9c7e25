import { replace, type LoaderFunctionArgs } from 'react-router';
import type { SharedDocument, Stored } from '../../shared/api/stored';
import type { Plan } from '../../shared/plans/plan';
import { devices, plans, profiles } from '../api/documents';
import { ask } from '../api/transport';
import { deviceChoice, keepDraft, keptDraft, trafficChoice, workedExample, type Draft } from '../plan/draft';
import { replaceDevice, replaceTraffic } from '../plan/replacing';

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
  const draft = keptDraft(null) ?? workedExample();
  keepDraft(null, {
    ...draft,
    ...(device && replaceDevice(draft, deviceChoice(device))),
    ...(traffic && replaceTraffic(draft, trafficChoice(traffic.document, traffic))),
  });
  return replace('/');
}

export function loadSavedPlan({ params }: LoaderFunctionArgs): Promise<Stored<Plan>> {
  return plans.get(params.id ?? '');
}

/** The planner's query parameter that says what kind of shared document it was opened with. */
export const COPY_OF = 'copy-of';

function draftWith({ kind, document }: SharedDocument): Draft {
  const draft = keptDraft(null) ?? workedExample();
  if (kind === 'plan') return { ...document, ...replaceDevice(draft, document), ...replaceTraffic(draft, document) };
  return kind === 'device'
    ? { ...draft, ...replaceDevice(draft, { device: document, deviceFrom: null }) }
    : { ...draft, ...replaceTraffic(draft, trafficChoice(document, null)) };
}

/** Puts a shared document into the unsaved plan, and takes the link's token out of the address bar. */
export async function loadShared({ params }: LoaderFunctionArgs): Promise<Response> {
  const shared = await ask<SharedDocument>('GET', `/shared/${encodeURIComponent(params.token ?? '')}`);
  keepDraft(null, draftWith(shared));
  return replace(`/?${COPY_OF}=${shared.kind}`);
}
