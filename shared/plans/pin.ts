import { z } from 'zod';
import { nameSchema } from '../schema';

/** The version of a stored document that a copy was made from. */
export const pinSchema = z.strictObject({ id: nameSchema, version: z.int().min(1) });
export type Pin = z.infer<typeof pinSchema>;

export interface CheckedPin extends Pin {
  /** Whether the copy differs from that version. It is left out where that version is not at hand. */
  isEdited?: boolean;
  /** The current version, where that is a later one and differs. */
  replacedBy?: number;
}
