/** Compares a frozen OpenAPI description with today's. */
import { schemaBreaks, type Context, type Schema } from './schema-breaks';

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

export interface Description {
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
