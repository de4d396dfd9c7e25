/** A request gives a device or its traffic by id, or as a whole document. */
import { z } from 'zod';
import { sheetSchema } from '../../shared/devices/sheet';
import { scenarioSchema } from '../../shared/model/scenario';
import type { Plan } from '../../shared/plans/plan';
import type { Subject } from '../../shared/report/chapter';
import { nameSchema } from '../../shared/schema';
import { profileSchema, type Profile } from '../../shared/traffic/profile';
import type { Caller } from '../auth/caller';
import type { Catalogue } from '../store/catalogue';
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

export interface Stores {
  devices: Catalogue;
  profiles: Repository<Profile>;
  plans: Repository<Plan>;
}

export const givenSubjectSchema = z.strictObject({
  device: givenDeviceSchema,
  traffic: givenTrafficSchema,
  scenario: scenarioSchema.prefault({}),
});

export async function resolveSubject(
  caller: Caller,
  { device, traffic, scenario }: z.infer<typeof givenSubjectSchema>,
  { devices, profiles }: Stores,
): Promise<Subject> {
  return {
    device: await resolve(caller, device, devices),
    traffic: await resolve(caller, traffic, profiles),
    scenario,
  };
}
