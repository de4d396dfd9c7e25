import { InputError } from '../shared/errors';

/** Each input is bounded, but several at their bounds can still leave the arithmetic without an answer. */
export function tooExtreme(field: string): InputError {
  return new InputError(`These inputs give no finite value for ${field}. Check their units and magnitudes.`);
}

/** JSON would write NaN and Infinity as `null`, which here means "unknown". */
export function finiteJson(answer: object): string {
  return JSON.stringify(answer, (field, value: unknown) => {
    if (typeof value === 'number' && !Number.isFinite(value)) throw tooExtreme(field);
    return value;
  });
}
