/** The comparisons themselves, on changed copies of version 1. */
import { expect, test } from 'vitest';
import { frozenJson } from '../../fixtures/testing/frozen';
import { apiBreaks, lostFields, schemaBreaks } from './breaks';

const { paths, components } = frozenJson('v1', 'openapi.json');
// A few routes are enough, and quicker.
const ROUTES = ['health', 'predictions', 'session'].map((name) => `/api/v1/${name}`);
const FROZEN = { components, paths: Object.fromEntries(ROUTES.map((path) => [path, paths[path]])) };

function copy() {
  const api = structuredClone(FROZEN);
  const { ScenarioInput: scenario, Prediction: prediction, CostSheetInput: sheet } = api.components.schemas;
  const route = api.paths['/api/v1/predictions'].post;
  const format = route.parameters.find(({ name }: { name: string }) => name === 'format');
  const body = route.requestBody.content['application/json'].schema;
  return { api, scenario, prediction, sheet, route, format, body, capacity: prediction.properties.capacity };
}
type Change = (parts: ReturnType<typeof copy>) => unknown;

function breaksAfter(change: Change): string[] {
  const parts = copy();
  change(parts);
  return apiBreaks(FROZEN, parts.api);
}

test.for<[string, Change]>([
  ['a new route', ({ api, route }) => (api.paths['/api/v1/new'] = { post: route })],
  ['an optional parameter', ({ route, format }) => route.parameters.push({ ...format, name: 'style' })],
  ['an optional field', ({ scenario }) => (scenario.properties.extra = { type: 'number' })],
  ['a new choice', ({ format }) => format.schema.enum.push('xlsx')],
  ['a wider bound', ({ scenario }) => (scenario.properties.targetUtilisation.maximum = 2)],
  ['an input made optional', ({ body }) => body.required.pop()],
  ['a new value in an answer', ({ prediction }) => prediction.properties.limitedBy.enum.push('memory')],
  [
    'a new field in an answer',
    ({ capacity }) => {
      capacity.properties.extra = {};
      capacity.required.push('extra');
    },
  ],
  ['a reference written out', ({ body, scenario }) => (body.properties.scenario = scenario)],
])('%s breaks nothing', ([, change]) => {
  expect(breaksAfter(change)).toEqual([]);
});

test.for<[string, Change]>([
  ['/api/v1/health is gone', ({ api }) => delete api.paths['/api/v1/health']],
  ['/api/v1/session post is gone', ({ api }) => delete api.paths['/api/v1/session'].post],
  ['query.format is gone', ({ format }) => (format.name = 'as')],
  ['query.format is now required', ({ format }) => (format.required = true)],
  ['query.format lost the value "json"', ({ format }) => format.schema.enum.shift()],
  ['200 text/csv is gone', ({ route }) => delete route.responses[200].content['text/csv']],
  ['no longer takes no credentials', ({ route }) => route.security.shift()],
  ['now requires a body', ({ api, route }) => (api.paths['/api/v1/session'].delete.requestBody = route.requestBody)],
  ['scenario.terms is gone', ({ scenario }) => delete scenario.properties.terms],
  ['scenario is now required', ({ body }) => body.required.push('scenario')],
  ['device can no longer be string', ({ body }) => body.properties.device.anyOf.shift()],
  ['device.vendor has a stricter maxLength', ({ sheet }) => (sheet.properties.vendor.maxLength = 10)],
  ['device.vendor has a stricter pattern', ({ sheet }) => (sheet.properties.vendor.pattern = '^[a-z]+$')],
  ['device.vendor now takes only listed values', ({ sheet }) => (sheet.properties.vendor.enum = ['Acme'])],
  ['features[] lost the value "firewall"', ({ sheet }) => sheet.properties.features.items.enum.shift()],
  ['targetUtilisation has a stricter minimum', ({ scenario }) => (scenario.properties.targetUtilisation.minimum = 0.5)],
  ['can no longer be number', ({ scenario }) => (scenario.properties.targetUtilisation.type = 'integer')],
  ['capacity.bitsPerSecond is gone', ({ capacity }) => delete capacity.properties.bitsPerSecond],
  ['capacity.bitsPerSecond may now be missing', ({ capacity }) => (capacity.required = [])],
  ['bitsPerSecond may now be null', ({ capacity }) => (capacity.properties.bitsPerSecond.type = ['number', 'null'])],
  ['limitedBy lost the value "cpu"', ({ prediction }) => prediction.properties.limitedBy.enum.shift()],
])('it is a break that %s', ([fault, change]) => {
  expect(breaksAfter(change)).toContainEqual(expect.stringContaining(fault));
});

test("a command's lost flag and newly required one are breaks", () => {
  const frozen = { ...frozenJson('v1', 'commands.json')['headroom predict'], type: 'object' };
  const { '--rules': rules, ...others } = frozen.properties;
  const today = { properties: { ...others, '--firewall-rules': rules }, required: [...frozen.required, '--demand'] };
  expect(schemaBreaks(frozen, today, 'predict', { side: 'request' })).toEqual([
    'predict.--rules is gone',
    'predict.--demand is now required',
  ]);
});

test('an answer may change its figures and gain fields, but not lose or retype one', () => {
  const frozen = { rate: 1, range: null, rows: [{ name: 'a', share: 1 }] };
  expect(lostFields(frozen, { rate: 2, range: {}, rows: [{ name: 'b', share: null, more: 1 }], more: 1 })).toEqual([]);
  expect(lostFields(frozen, { rate: '1', rows: [{ name: 'a' }] })).toEqual([
    'answer.rate is no longer number',
    'answer.range is gone',
    'answer.rows[].share is gone',
  ]);
});
