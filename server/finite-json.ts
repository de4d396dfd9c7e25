import { serializerCompiler } from 'fastify-type-provider-zod';
import { InputError } from '../shared/base/errors';

/** Each input is bounded, but several at their bounds can still leave the arithmetic without an answer. */
function tooExtreme(field: string): InputError {
  return new InputError(`These inputs give no finite value for ${field}. Check their units and magnitudes.`);
}

function isFiniteThroughout(value: unknown): boolean {
  if (typeof value === 'number') return Number.isFinite(value);
  if (typeof value !== 'object' || value === null) return true;
  return (Array.isArray(value) ? value : Object.values(value)).every(isFiniteThroughout);
}

function refuseInfinite(field: string, value: unknown): unknown {
  if (typeof value === 'number' && !Number.isFinite(value)) throw tooExtreme(field);
  return value;
}

/** JSON would write NaN and Infinity as `null`, which here means "unknown". */
export function finiteJson(answer: object): string {
  // A replacer is several times slower, so it serves only to name the field.
  return isFiniteThroughout(answer) ? JSON.stringify(answer) : JSON.stringify(answer, refuseInfinite);
}

/** A schema refuses such a number too, but as the server's own failure. */
export const finiteSerializerCompiler: typeof serializerCompiler = (route) => {
  const serialize = serializerCompiler(route);
  return (answer: object) => {
    try {
      return serialize(answer);
    } catch (error) {
      finiteJson(answer);
      throw error;
    }
  };
};
