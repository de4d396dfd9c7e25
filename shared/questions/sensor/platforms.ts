/** The six sensors that the paper measured. They have no costs to predict from, so they are not in the catalogue. */
import table from '../../catalogue/data/sensor-rule-limits.csv?raw';
import { pickEnvelope, readEnvelopes } from './read-envelopes';
import type { Envelope, PlatformId } from './schema';

interface Platform {
  envelope: Envelope;
  source: string;
}

const ENVELOPES = readEnvelopes(table);

/** @param system From the paper's table 1 and section 3.4. */
function platform(model: string, system: string): Platform {
  return {
    envelope: pickEnvelope(ENVELOPES, model),
    source: `Schaelicke et al. 2003, tables 2 and 3: Snort 1.9 on ${system}.`,
  };
}

export const PLATFORMS: Record<PlatformId, Platform> = {
  'pentium-pro-180': platform('Pentium Pro 180', 'FreeBSD 4.5, with one CPU'),
  'pentium-iii-600': platform('Pentium III 600', 'FreeBSD 4.5, with one CPU'),
  'pentium-iii-800': platform('Pentium III 800', 'Linux 2.4, with one CPU'),
  'celeron-1200': platform('Celeron 1200', 'FreeBSD 4.5 or Linux 2.4, with one CPU'),
  'pentium-4-1800': platform('Pentium 4 1800', 'FreeBSD 4.5, with one CPU'),
  'dual-xeon-2400': platform('Dual Xeon 2400', 'Linux 2.4, with two CPUs'),
};
