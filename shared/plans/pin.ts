import { z } from 'zod';
import { nameSchema } from '../schema';

/** The version of a stored document that a copy was made from. */
export const pinSchema = z.strictObject({ id: nameSchema, version: z.int().min(1) });
export type Pin = z.infer<typeof pinSchema>;
