import type { BuiltIn } from '../../built-in';
import type { Sheet } from '../../devices/sheet';

export type Candidate = BuiltIn<Sheet>;
