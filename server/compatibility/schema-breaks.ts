/** Compares a frozen JSON Schema with today's. Additions pass. What would break an old program is listed. */
import { isDeepStrictEqual } from 'node:util';

const LOWER_BOUNDS = ['minimum', 'exclusiveMinimum', 'minLength', 'minItems'] as const;
const UPPER_BOUNDS = ['maximum', 'exclusiveMaximum', 'maxLength', 'maxItems'] as const;
/** Whether one of these accepts all that another does cannot be told, so any change counts. */
const OPAQUE_RULES = ['pattern', 'format', 'multipleOf', 'allOf', 'not', 'prefixItems'] as const;
const TYPES = ['null', 'boolean', 'number', 'string', 'array', 'object'];

export interface Schema
  extends
    Partial<Record<(typeof LOWER_BOUNDS | typeof UPPER_BOUNDS)[number], number>>,
    Partial<Record<(typeof OPAQUE_RULES)[number], unknown>> {
  $ref?: string;
  type?: string | string[];
  const?: unknown;
  enum?: unknown[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: boolean | Schema;
  propertyNames?: Schema;
  items?: Schema;
}

type Named = Record<string, Schema>;

export interface Context {
  /** A request must take all that it took. An answer must give all that it gave, and no other type of value. */
  side: 'request' | 'answer';
  /** What each description's `$ref`s point to. */
  named?: { frozen: Named; today: Named };
}

/** With references followed and unions opened, so that each alternative has one type. */
function alternatives(schema: Schema, named: Named = {}): (Schema & { type: string })[] {
  if (schema.$ref) {
    const target = named[schema.$ref.replace(/.*\//, '')];
    if (!target) throw new Error(`${schema.$ref} leads nowhere.`);
    return alternatives(target, named);
  }
  const union = schema.anyOf ?? schema.oneOf;
  if (union) return union.flatMap((member) => alternatives(member, named));
  return [schema.type ?? TYPES].flat().map((type) => ({ ...schema, type }));
}

function covers(wide: string, narrow: string): boolean {
  return wide === narrow || (wide === 'number' && narrow === 'integer');
}

function valuesOf(schema: Schema): unknown[] | undefined {
  return 'const' in schema ? [schema.const] : schema.enum;
}

function valueBreaks(frozen: Schema, today: Schema, { side }: Context): string[] {
  const [before, now] = [valuesOf(frozen), valuesOf(today)];
  if (!now) return [];
  if (!before) return side === 'request' ? ['now takes only listed values'] : [];
  return before.filter((value) => !now.includes(value)).map((value) => `lost the value ${JSON.stringify(value)}`);
}

function tightenedRules(frozen: Schema, today: Schema): string[] {
  return [
    ...LOWER_BOUNDS.filter((rule) => (today[rule] ?? -Infinity) > (frozen[rule] ?? -Infinity)),
    ...UPPER_BOUNDS.filter((rule) => (today[rule] ?? Infinity) < (frozen[rule] ?? Infinity)),
    ...OPAQUE_RULES.filter((rule) => rule in today && !isDeepStrictEqual(today[rule], frozen[rule])),
    ...(today.additionalProperties === false && frozen.additionalProperties !== false ? ['additionalProperties'] : []),
  ].map((rule) => `has a stricter ${rule}`);
}

function onlyIn({ required = [] }: Schema, other: Schema): string[] {
  return required.filter((name) => !other.required?.includes(name));
}

function alternativeBreaks(frozen: Schema, today: Schema, at: string, context: Context): string[] {
  const isRequest = context.side === 'request';
  const own = [...valueBreaks(frozen, today, context), ...(isRequest ? tightenedRules(frozen, today) : [])];
  const fields = Object.entries(frozen.properties ?? {}).flatMap(([name, field]) => {
    const now = today.properties?.[name];
    return now ? schemaBreaks(field, now, `${at}.${name}`, context) : [`${at}.${name} is gone`];
  });
  const presence = isRequest
    ? onlyIn(today, frozen).map((name) => `${at}.${name} is now required`)
    : onlyIn(frozen, today)
        .filter((name) => today.properties?.[name])
        .map((name) => `${at}.${name} may now be missing`);
  const members = (['items', 'additionalProperties', 'propertyNames'] as const).flatMap((key) => {
    const [before, now = {}] = [frozen[key], today[key]];
    return typeof before === 'object' && typeof now === 'object' ? schemaBreaks(before, now, `${at}[]`, context) : [];
  });
  return [...own.map((fault) => `${at} ${fault}`), ...fields, ...presence, ...members];
}

export function schemaBreaks(frozen: Schema, today: Schema, at: string, context: Context): string[] {
  const [before, now] = [alternatives(frozen, context.named?.frozen), alternatives(today, context.named?.today)];
  const isAnswer = context.side === 'answer';
  const lost = before.flatMap((old) => {
    const [nearest] = now
      .filter(({ type }) => covers(type, old.type) || (isAnswer && covers(old.type, type)))
      .map((candidate) => alternativeBreaks(old, candidate, at, context))
      .toSorted((a, b) => a.length - b.length);
    return nearest ?? [`${at} can no longer be ${old.type}`];
  });
  const surprises = isAnswer ? now.filter(({ type }) => !before.some((old) => covers(old.type, type))) : [];
  return [...lost, ...surprises.map(({ type }) => `${at} may now be ${type}`)];
}
