import type { Api } from './api';
import type { Stores } from './given';

export function addTuningRoute(_api: Api, _stores: Stores): void {}
