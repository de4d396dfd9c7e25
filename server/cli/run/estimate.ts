/** `headroom estimate`. */
import { InputError } from '../../../shared/base/errors';
import { countersProfile, siteProfile } from '../../../shared/traffic/estimates';
import type { Profile } from '../../../shared/traffic/profile';
import type { SiteKind } from '../../../shared/traffic/sites';
import type { OutputOptions } from '../options/common';
import { namingFlags } from '../options/values';
import { writeProfile } from './import';

export interface EstimateOptions extends OutputOptions {
  site: SiteKind;
  users?: number;
  linkRate?: number;
  bitRate?: number;
  packetRate?: number;
  sessionRate?: number;
  openSessions?: number;
}

const FLAGS = {
  users: '--users',
  linkBitsPerSecond: '--link-rate',
  bitsPerSecond: '--bit-rate',
  packetsPerSecond: '--packet-rate',
  newSessionsPerSecond: '--session-rate',
  openSessions: '--open-sessions',
};

function profileOf({
  site,
  users,
  linkRate,
  bitRate,
  packetRate,
  sessionRate,
  openSessions,
}: EstimateOptions): Profile {
  const hasCounters = (bitRate ?? packetRate ?? sessionRate ?? openSessions) !== undefined;
  if (hasCounters === ((users ?? linkRate) !== undefined)) {
    throw new InputError(
      'Give either --users, --link-rate or both, or counters such as --bit-rate. Add --help for the options.',
    );
  }
  return hasCounters
    ? countersProfile({
        site,
        bitsPerSecond: bitRate,
        packetsPerSecond: packetRate,
        newSessionsPerSecond: sessionRate,
        openSessions,
      })
    : siteProfile({ site, users, linkBitsPerSecond: linkRate });
}

export function runEstimate(options: EstimateOptions): Promise<void> {
  return writeProfile(
    namingFlags(FLAGS, () => profileOf(options)),
    options,
  );
}
