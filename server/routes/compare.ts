import type { Api } from './api';
import type { Stores } from './given';

export function addCompareRoute(_api: Api, _stores: Stores): void {}
