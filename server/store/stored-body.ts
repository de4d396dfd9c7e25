import type { z } from 'zod';
import { describeProblem } from '../../shared/base/errors';
import { FORMAT_VERSION } from '../../shared/base/limits';
import { problemsOf } from '../../shared/base/schema';
import { compiled } from '../compiled';
import { HttpError } from '../http-error';

/** Every body was checked before it was stored, so one that fails now was stored by another version of Headroom. */
export function parseBody<Document>(
  { noun, schema }: { noun: string; schema: z.ZodType<Document> },
  id: string,
  body: string,
): Document {
  const json: { formatVersion?: number } = JSON.parse(body);
  const result = compiled(schema).safeParse(json);
  if (result.success) return result.data;
  const [problem] = problemsOf(result.error.issues);
  const fault =
    problem && json.formatVersion === FORMAT_VERSION
      ? `holds something that this Headroom cannot read (${describeProblem(problem)}), probably from a newer Headroom`
      : 'was saved by a newer Headroom';
  throw new HttpError(409, `The ${noun} ${id} ${fault}. Upgrade the server to open it. It has not been changed.`);
}
