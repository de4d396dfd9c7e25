/** What `import … from 'headroom-planner'` offers. Whatever is added here is promised for ever: see docs/library.md. */
export { InputError, type Problem } from '../errors';
export { listDevices, listPresets } from './built-ins';
export { importTraffic, readSheets, type ImportOptions, type InputFile, type TrafficFile } from './files';
export { cluster, compare, predict, type ClusterRequest, type CompareRequest, type PredictRequest } from './questions';

export type { BuiltIn } from '../built-in';
export type { Sheet as CostSheet, SheetInput as CostSheetInput } from '../devices/sheet';
export type { Prediction } from '../model/prediction';
export type { ScenarioInput } from '../model/scenario';
export type { Cluster } from '../sizing/cluster/result';
export type { Comparison } from '../sizing/compare/comparison';
export type { Profile as TrafficProfile, ProfileInput as TrafficProfileInput } from '../traffic/profile';
