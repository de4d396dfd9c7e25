import { FORMAT_VERSION } from '../limits';
import { profileSchema, type Profile, type ProfileInput } from './profile';

type TypedClass = ProfileInput['classes'][number];

/** A mix of one typed class. */
export function singleClassProfile(name: string, only: Pick<TypedClass, 'name' | 'transport' | 'typed'>): Profile {
  const classes = [{ ...only, share: 1 }];
  return profileSchema.parse({ formatVersion: FORMAT_VERSION, kind: 'traffic-profile', name, classes });
}

/** What a datasheet figure is taken to have been measured on, where its test traffic is not stated. */
export const REFERENCE_TRAFFIC = singleClassProfile('64 kB web pages', {
  name: 'http_text',
  transport: 'tcp',
  typed: { flowBytes: 64_000, segmentBytes: 1460 },
});
