/** JSON would write NaN and Infinity as `null`, which in our answers means "unknown". So they are refused instead. */
import { InputError } from '../../shared/base/errors';

/** Each input is bounded, but several at their bounds can still overflow the arithmetic. */
export function finiteJson(answer: object): string {
  return JSON.stringify(answer, (field, value: unknown) => {
    if (typeof value !== 'number' || Number.isFinite(value)) return value;
    throw new InputError(`These inputs give no finite value for ${field}. Check their units and magnitudes.`);
  });
}
