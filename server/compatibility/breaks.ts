/** Compares a release's frozen schemas, API and answers with today's, and lists what would break an old program. */
import { isDeepStrictEqual } from 'node:util';

const LOWER_BOUNDS = ['minimum', 'exclusiveMinimum', 'minLength', 'minItems'] as const;
const UPPER_BOUNDS = ['maximum', 'exclusiveMaximum', 'maxLength', 'maxItems'] as const;
/** We cannot tell whether a change to one of these is stricter, so any change counts as a break. */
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

interface Context {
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

interface Body {
  required?: boolean;
  content?: Record<string, { schema: Schema }>;
}

interface Operation {
  parameters?: { in: string; name: string; required?: boolean; schema: Schema }[];
  requestBody?: Body;
  responses: Record<string, Body>;
  security?: object[];
}

interface Description {
  paths: Record<string, Record<string, Operation>>;
  components: { schemas: Record<string, Schema> };
}

function eachKept<T>(
  frozen: Record<string, T> | undefined,
  today: Record<string, T> | undefined,
  at: string,
  compare: (before: T, now: T, at: string) => string[],
): string[] {
  return Object.entries(frozen ?? {}).flatMap(([key, before]) => {
    const [now, place] = [today?.[key], `${at} ${key}`.trim()];
    return now ? compare(before, now, place) : [`${place} is gone`];
  });
}

function bodyBreaks(frozen: Body | undefined, today: Body | undefined, at: string, context: Context): string[] {
  return eachKept(frozen?.content, today?.content, at, (before, now, place) =>
    schemaBreaks(before.schema, now.schema, place, context),
  );
}

function parametersOf({ parameters = [] }: Operation): Schema {
  const named = parameters.map((parameter) => ({ ...parameter, name: `${parameter.in}.${parameter.name}` }));
  return {
    type: 'object',
    properties: Object.fromEntries(named.map(({ name, schema }) => [name, schema])),
    required: named.filter(({ required }) => required).map(({ name }) => name),
  };
}

function waysIn({ security = [{}] }: Operation): string[] {
  return security.map((way) => Object.keys(way).join(' and ') || 'no credentials');
}

function operationBreaks(frozen: Operation, today: Operation, at: string, named: Context['named']): string[] {
  const request = { side: 'request', named } as const;
  return [
    ...schemaBreaks(parametersOf(frozen), parametersOf(today), `${at} parameters`, request),
    ...bodyBreaks(frozen.requestBody, today.requestBody, `${at} request`, request),
    ...(today.requestBody?.required && !frozen.requestBody?.required ? [`${at} now requires a body`] : []),
    ...eachKept(frozen.responses, today.responses, at, (before, now, place) =>
      bodyBreaks(before, now, place, { side: 'answer', named }),
    ),
    ...waysIn(frozen)
      .filter((way) => !waysIn(today).includes(way))
      .map((way) => `${at} no longer takes ${way}`),
  ];
}

export function apiBreaks(frozen: Description, today: Description): string[] {
  const named = { frozen: frozen.components.schemas, today: today.components.schemas };
  return eachKept(frozen.paths, today.paths, '', (oldMethods, methods, path) =>
    eachKept(oldMethods, methods, path, (before, now, at) => operationBreaks(before, now, at, named)),
  );
}

function typeOf(value: unknown): string {
  return Array.isArray(value) ? 'array' : typeof value;
}

/**
 * The fields of a frozen answer that today's lacks, or has with another type. Figures may be corrected, so values do not
 * count: nor does one that has become known or unknown, nor the length or order of a list.
 */
export function lostFields(frozen: unknown, today: unknown, at = 'answer'): string[] {
  if (today === undefined) return [`${at} is gone`];
  if (frozen === null || today === null) return [];
  if (typeOf(frozen) !== typeOf(today)) return [`${at} is no longer ${typeOf(frozen)}`];
  if (Array.isArray(frozen) && Array.isArray(today)) {
    if (today.length === 0) return [];
    const unmatched = frozen.filter((item) => today.every((other) => lostFields(item, other).length > 0));
    return [...new Set(unmatched.flatMap((item) => lostFields(item, today[0], `${at}[]`)))];
  }
  if (typeof frozen !== 'object' || typeof today !== 'object') return [];
  return Object.entries(frozen).flatMap(([name, value]) =>
    lostFields(value, Reflect.get(today, name), `${at}.${name}`),
  );
}
