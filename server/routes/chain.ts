import type { Api } from './api';
import type { Stores } from './given';

export function addChainRoute(_api: Api, _stores: Stores): void {}
