import { z } from 'zod';
import type { BuiltIn } from '../../shared/built-in';
import type { Sheet } from '../../shared/devices/sheet';
import { checkPins } from '../../shared/plans/check-pins';
import { PART_NAMES } from '../../shared/plans/parts';
import { planSchema } from '../../shared/plans/plan';
import { PART_RESULTS, reportSchema } from '../../shared/plans/report-schema';
import { nameSchema } from '../../shared/schema';
import type { Caller } from '../auth/caller';
import { HttpError } from '../http-error';
import type { Api } from './api';
import { EXPORT_CONFIG, exportResponses, formatQuerySchema, sendExport } from './exports';
import { resolve, type Stores } from './given';

const answerSchema = z
  .discriminatedUnion('kind', [reportSchema, ...Object.values(PART_RESULTS)])
  .describe('The report, or with `part` the answer of that part alone.');

export function addReportRoute(api: Api, { devices, plans }: Stores): void {
  const findSheet = (caller: Caller, reference: string): Promise<BuiltIn<Sheet> | undefined> =>
    devices.get(caller, reference).catch((error: unknown) => {
      if (error instanceof HttpError && error.statusCode === 404) return undefined;
      throw error;
    });

  api.post('/reports', {
    config: EXPORT_CONFIG,
    schema: {
      summary: 'Report on a plan: its prediction, and the parts that it includes',
      tags: ['plans'],
      querystring: formatQuerySchema.extend({ part: z.enum(PART_NAMES).optional().describe('Only this part.') }),
      body: z.strictObject({ plan: z.union([nameSchema, planSchema], 'Give a plan, or the id of a saved one.') }),
      response: exportResponses(answerSchema),
    },
    async handler({ caller, body, query: { part, ...file } }, reply) {
      const plan = await checkPins(await resolve(caller, body.plan, plans), (reference) =>
        findSheet(caller, reference),
      );
      const catalogue = (part ? [part] : plan.include).includes('compare') ? await devices.current(caller) : [];
      return sendExport(reply, file, part ? ['part', plan, part, catalogue] : ['plan', plan, catalogue]);
    },
  });
}
