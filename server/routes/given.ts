/** A request gives a device or its traffic by id, or as a whole document. */
import { z } from 'zod';
import { sheetSchema } from '../../shared/devices/sheet';
import { nameSchema } from '../../shared/schema';
import { profileSchema } from '../../shared/traffic/profile';
import type { Caller } from '../auth/caller';
import type { Repository } from '../store/repository';

const reference = nameSchema.describe('An id, or id@version.');

export const givenDeviceSchema = z.union([reference, sheetSchema], 'Give a device id or a cost sheet.');
export const givenTrafficSchema = z.union(
  [reference, profileSchema],
  'Give a preset or profile id, or a traffic profile.',
);

export async function resolve<Document extends object>(
  caller: Caller,
  given: string | Document,
  from: Repository<Document>,
): Promise<Document> {
  return typeof given === 'string' ? (await from.get(caller, given)).document : given;
}
