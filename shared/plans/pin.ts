import { z } from 'zod';
import { nameSchema } from '../schema';

/** The version of a stored document that a copy was made from. */
export const pinSchema = z.strictObject({ id: nameSchema, version: z.int().min(1) });
export type Pin = z.infer<typeof pinSchema>;

/** `isEdited` says whether the copy differs from that version. It is left out where that version is not at hand. */
export type CheckedPin = Pin & { isEdited?: boolean };
