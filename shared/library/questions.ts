/** Each takes the body of its HTTP route, and gives the JSON of its command. That is a copy, as it may hold built-in data. */
import type { z } from 'zod';
import { findBuiltIn, type BuiltIn } from '../built-in';
import { CATALOGUE, entriesMeantBy, sheetAskedOf } from '../devices/catalogue';
import type { Sheet, SheetInput } from '../devices/sheet';
import { InputError, quote } from '../errors';
import { candidatesOf, givenClusterSchema, givenComparisonSchema, givenSubjectSchema } from '../given';
import { predict as predictOne } from '../model/predict';
import type { Prediction } from '../model/prediction';
import type { ScenarioInput } from '../model/scenario';
import { parseDocument } from '../schema';
import { sizeCluster } from '../sizing/cluster/cluster';
import type { Cluster } from '../sizing/cluster/result';
import type { clusterSettingsSchema } from '../sizing/cluster/settings';
import { compare as rankDevices } from '../sizing/compare/compare';
import type { Comparison } from '../sizing/compare/comparison';
import type { compareSettingsSchema } from '../sizing/compare/settings';
import { PRESETS } from '../traffic/presets';
import type { Profile, ProfileInput } from '../traffic/profile';

export interface PredictRequest {
  /** A cost sheet, or a catalogue id. `id@version` pins a version. */
  device: string | SheetInput;
  /** A traffic profile, or a preset id. */
  traffic: string | ProfileInput;
  /** The demand, and whatever else is asked of the device. */
  scenario?: ScenarioInput;
}

export interface CompareRequest extends Omit<PredictRequest, 'device'>, z.input<typeof compareSettingsSchema> {
  /** The whole catalogue by default. */
  devices?: readonly PredictRequest['device'][];
}

export interface ClusterRequest extends PredictRequest, z.input<typeof clusterSettingsSchema> {}

function builtIn<Document>(
  all: readonly BuiltIn<Document>[],
  id: string,
  path: string,
  list: string,
): BuiltIn<Document> {
  const found = findBuiltIn(all, id.toLowerCase());
  if (found) return found;
  throw new InputError({ path, message: `${quote(id)} is not a built-in id. ${list}() gives the ids.` });
}

function catalogueEntry(id: string, path: string): BuiltIn<Sheet> {
  return builtIn(CATALOGUE, id, path, 'listDevices');
}

function sheetOf(device: string | Sheet): Sheet {
  return typeof device === 'string' ? sheetAskedOf(catalogueEntry(device, 'device').document) : device;
}

function profileOf(traffic: string | Profile): Profile {
  return typeof traffic === 'string' ? builtIn(PRESETS, traffic, 'traffic', 'listPresets').document : traffic;
}

/** What one device carries of one traffic mix. */
export function predict(request: PredictRequest): Prediction {
  const { device, traffic, scenario } = parseDocument(givenSubjectSchema, request);
  return structuredClone(predictOne(sheetOf(device), profileOf(traffic), scenario));
}

/** Devices ranked for one traffic mix and one demand, with those that fit first. */
export function compare(request: CompareRequest): Comparison {
  const { devices, traffic, scenario, ...settings } = parseDocument(givenComparisonSchema, request);
  const candidates = devices
    ? candidatesOf(devices, (id, index) => entriesMeantBy(catalogueEntry(id, `devices.${index}`)))
    : CATALOGUE;
  return structuredClone(rankDevices({ traffic: profileOf(traffic), scenario }, settings, candidates).comparison);
}

/** How many sensors a demand needs behind a flow-hashing splitter. */
export function cluster(request: ClusterRequest): Cluster {
  const { device, traffic, scenario, ...settings } = parseDocument(givenClusterSchema, request);
  return structuredClone(sizeCluster({ device: sheetOf(device), traffic: profileOf(traffic), scenario }, settings));
}
