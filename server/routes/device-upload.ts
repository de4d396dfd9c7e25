import { z } from 'zod';
import { readSheetFile } from '../../shared/devices/read-sheets';
import { sheetsSchema, type Sheet } from '../../shared/devices/sheet';
import { noticeSchema } from '../../shared/schema';
import type { Repository } from '../store/repository';
import type { Api } from './api';
import { PROBLEM_RESPONSE } from './problems';

const TABLE_TYPES = ['text/csv', 'text/tab-separated-values'];

export function addDeviceUpload(api: Api, devices: Repository<Sheet>): void {
  api.addContentTypeParser(TABLE_TYPES, { parseAs: 'buffer' }, async (_request: unknown, body: Buffer) =>
    readSheetFile(body),
  );

  api.post('/devices', {
    schema: {
      summary: 'Add the devices of a cost sheet, all of them or none',
      description: 'The body is a cost sheet table, or JSON with one sheet or a list of them.',
      tags: ['devices'],
      consumes: ['application/json', ...TABLE_TYPES],
      body: sheetsSchema,
      response: {
        201: z.object({ items: z.array(devices.kind.entrySchema), warnings: z.array(noticeSchema) }),
        ...PROBLEM_RESPONSE,
      },
    },
    async handler({ body }, reply) {
      const sheets = [body].flat();
      const warnings = new Map(sheets.flatMap((sheet) => sheet.warnings).map((warning) => [warning.message, warning]));
      return reply.code(201).send({ items: await devices.createAll(sheets), warnings: [...warnings.values()] });
    },
  });
}
