/** The routes that make and check cost sheets. None of them stores anything. */
import { z } from 'zod';
import { givenDeviceSchema, givenTrafficSchema } from '../../shared/api/requests';
import { between } from '../../shared/base/schema';
import { readingsSchema } from '../../shared/calibrate/scale';
import { testPlan } from '../../shared/calibrate/test-plan';
import { sheetSchema, type Sheet } from '../../shared/devices/sheet';
import { fileNameFor } from '../../shared/explain/report';
import { scenarioSchema } from '../../shared/model/scenario';
import { sheetInUse } from '../../shared/model/sheet-costs';
import { validationSchema } from '../../shared/questions/calibration';
import type { Profile } from '../../shared/traffic/profile';
import { HEAVY_LIMIT } from '../auth/access';
import type { Repository } from '../store/repository';
import type { Api } from './api';
import { PROBLEM_RESPONSE } from './problems';
import { resolve } from './resolve';
import { inWorker } from './workers';

const tags = ['calibration'];
const heavy = { access: 'anyone', rateLimit: HEAVY_LIMIT } as const;

const runsSchema = z
  .string('Give the table of runs as text.')
  .describe('A table of runs or a lab report, as CSV or TSV.');

const { vendor, model, configuration, firmware, ruleSet, testMethod, source, date, evidence, cores } =
  sheetSchema.shape;
const identity = { vendor, model, configuration, firmware, ruleSet, testMethod, source, date, evidence, cores };

const calibrationBody = z.strictObject({
  runs: runsSchema,
  ...identity,
  features: sheetSchema.shape.features
    .unwrap()
    .optional()
    .describe('What was on. By default, for a lab report, the firewall alone.'),
  ipsRules: between(0, 1e9).optional().describe('How many rules the IPS had loaded.'),
});

const validationBody = z.strictObject({
  device: givenDeviceSchema,
  runs: runsSchema,
  terms: scenarioSchema.shape.terms,
});

const scalingBody = z.strictObject({
  device: givenDeviceSchema,
  traffic: givenTrafficSchema,
  readings: readingsSchema.describe('Layer 2 rates, both directions summed, each with its CPU load as a fraction.'),
  rules: scenarioSchema.shape.firewallRules.describe('How many firewall rules the box had.'),
});

export function addCalibrationRoutes(api: Api, devices: Repository<Sheet>, profiles: Repository<Profile>): void {
  api.post('/calibrations', {
    config: heavy,
    schema: {
      summary: 'Fit a cost sheet to measured runs or a lab report',
      description: 'Nothing is stored. Post the sheet to /devices to keep it.',
      tags,
      body: calibrationBody,
      response: { 200: z.object({ sheet: sheetSchema, validation: validationSchema }), ...PROBLEM_RESPONSE },
    },
    handler: ({ body: { runs, ...names } }, reply) => inWorker(reply, 'calibrate', runs, names),
  });

  api.post('/validations', {
    config: heavy,
    schema: {
      summary: "Set a sheet's predictions beside measured runs",
      tags,
      body: validationBody,
      response: { 200: validationSchema, ...PROBLEM_RESPONSE },
    },
    async handler({ caller, body }, reply) {
      const sheet = sheetInUse(await resolve(caller, body.device, devices), body);
      return inWorker(reply, 'validate', body.runs, sheet);
    },
  });

  api.post('/scaled-sheets', {
    config: heavy,
    schema: {
      summary: 'Scale a sheet to another box, from readings of its CPU load',
      tags,
      body: scalingBody,
      response: { 200: sheetSchema, ...PROBLEM_RESPONSE },
    },
    async handler({ caller, body: { device, traffic, readings, rules } }, reply) {
      const sheet = await resolve(caller, device, devices);
      return inWorker(reply, 'scaleSheet', sheet, await resolve(caller, traffic, profiles), readings, rules);
    },
  });

  api.get('/test-plans/:engine', {
    config: { access: 'anyone' },
    schema: {
      summary: 'List the runs to make on a traffic generator',
      tags,
      params: z.object({ engine: z.enum(['firewall', 'ips', 'lab'], 'Must be firewall, ips or lab.') }),
      response: {
        200: { description: 'A table to fill in and calibrate from.', content: { 'text/csv': { schema: z.string() } } },
        ...PROBLEM_RESPONSE,
      },
    },
    handler: async ({ params: { engine } }, reply) =>
      reply
        .type('text/csv; charset=utf-8')
        .header('content-disposition', `attachment; filename="${fileNameFor(`${engine} test plan`, 'csv')}"`)
        .send(testPlan(engine)),
  });
}
