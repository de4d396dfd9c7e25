import { z } from 'zod';
import { nameSchema } from '../../shared/base/schema';
import type { BuiltIn } from '../../shared/catalogue/versions';
import type { Sheet } from '../../shared/devices/sheet';
import { checkPins, planSchema } from '../../shared/plans/plan';
import { QUESTION_RESULTS, reportSchema } from '../../shared/plans/report';
import { QUESTION_NAMES } from '../../shared/questions/choices';
import type { Caller } from '../auth/caller';
import { HttpError } from '../http-error';
import type { Api } from './api';
import { EXPORT_CONFIG, exportResponses, formatQuerySchema, sendExport } from './exports';
import { resolve, type Stores } from './given';

const answerSchema = z
  .discriminatedUnion('kind', [reportSchema, ...Object.values(QUESTION_RESULTS)])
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
      querystring: formatQuerySchema.extend({ part: z.enum(QUESTION_NAMES).optional().describe('Only this part.') }),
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
