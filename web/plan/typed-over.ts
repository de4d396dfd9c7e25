/** The source of a mix or a sheet whose figures were typed over. */
import type { BuiltIn } from '../../shared/catalogue/versions';
import { editedSource } from './draft';

type BuiltIns = readonly BuiltIn<{ source: string | null }>[];

const TYPED_OVER = 'Edited in the planner, and no longer as published.';

export function beganAsBuiltIn(source: string | null, builtIns: BuiltIns): boolean {
  return source === TYPED_OVER || builtIns.some(({ document }) => document.source && source?.includes(document.source));
}

/** A built-in document's citation goes. Any other source may be the user's own text, so it is only marked. */
export function typedOverSource(source: string | null, builtIns: BuiltIns): string | null {
  return beganAsBuiltIn(source, builtIns) ? TYPED_OVER : editedSource(source);
}
