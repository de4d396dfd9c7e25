/** What the routes that answer in JSON, CSV or PDF have in common. */
import type { FastifyContextConfig, FastifyReply } from 'fastify';
import { z } from 'zod';
import { DEFAULT_PAPER, PAPERS } from '../../shared/explain/blocks';
import { EXPORT_FORMATS, fileNameFor } from '../../shared/explain/report';
import { HEAVY_LIMIT } from '../auth/rate-limits';
import type { Question } from '../pool/questions';
import { inWorker } from '../pool/workers';
import { PROBLEM_RESPONSE } from './problems';

export const formatQuerySchema = z.object({
  format: z.enum(EXPORT_FORMATS).default('json'),
  paper: z.enum(PAPERS).default(DEFAULT_PAPER).describe('The size of a PDF.'),
});
export type FormatQuery = z.infer<typeof formatQuerySchema>;

const MEDIA_TYPES = { json: 'application/json; charset=utf-8', csv: 'text/csv; charset=utf-8', pdf: 'application/pdf' };

/** Open to anyone, with a limit on PDFs alone. */
export const EXPORT_CONFIG: FastifyContextConfig = {
  access: 'anyone',
  rateLimit: { ...HEAVY_LIMIT, allowList: ({ query }) => formatQuerySchema.safeParse(query).data?.format !== 'pdf' },
};

export function exportResponses(json: z.ZodType): object {
  const content = {
    'application/json': { schema: json },
    'text/csv': { schema: z.string() },
    'application/pdf': { schema: z.unknown().meta({ type: 'string', format: 'binary' }) },
  };
  return { 200: { description: 'The answer, in the format asked for.', content }, ...PROBLEM_RESPONSE };
}

export async function sendExport(reply: FastifyReply, query: FormatQuery, question: Question): Promise<FastifyReply> {
  const { format } = query;
  const { name, content } = await inWorker(reply, 'answer', query, question);
  if (format !== 'json') reply.header('content-disposition', `attachment; filename="${fileNameFor(name, format)}"`);
  return reply.type(MEDIA_TYPES[format]).send(content);
}
