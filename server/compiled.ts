import { z } from 'zod';
import { memoised } from '../shared/base/collections';

/** The same schema as generated code, which parses in a third of the time. Made at first use, to keep the start quick. */
export const compiled: <Schema extends z.ZodType>(schema: Schema) => Schema = memoised((schema) => z.compile(schema));
