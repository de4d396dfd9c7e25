import { parseDocument } from '../schema';
import { openFile, openText, type Content } from '../tables/content';
import { profileSchema, type Profile } from './profile';
import { TRAFFIC_FORMAT } from './traffic-columns';
import { readTrafficTable } from './traffic-table';

function profileIn(content: Content, name: string): Profile {
  return 'json' in content ? parseDocument(profileSchema, content.json) : readTrafficTable(content.grids, name);
}

/** Reads a traffic table, which takes the given name, or a JSON profile, which has its own. */
export function readProfile(bytes: Uint8Array, name: string): Profile {
  return profileIn(openText(bytes, TRAFFIC_FORMAT), name);
}

/** The same, from a workbook too. */
export async function readProfileFile(bytes: Uint8Array, name: string): Promise<Profile> {
  return profileIn(await openFile(bytes, TRAFFIC_FORMAT), name);
}
