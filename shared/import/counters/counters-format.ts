/** A status command's output, saved to a file. */
import { InputError } from '../../base/errors';
import { formatBytes } from '../../base/format';
import { LIMITS } from '../../base/limits';
import { countersProfile } from '../../traffic/estimates';
import type { SummaryFormat } from '../summary/format';
import { findCounters, readCounters } from './read-counters';

export const COUNTERS: SummaryFormat = {
  description: "a device's counters",
  matches: ({ head }) => findCounters(head) !== null,
  open() {
    let text = '';
    return {
      async read(file) {
        for await (const piece of file.pieces()) {
          if ((text += piece).length > LIMITS.documentBytes)
            throw new InputError(`Counters are past the limit of ${formatBytes(LIMITS.documentBytes)}.`);
        }
        text += '\n';
      },
      finish(name) {
        const { counters, ...provenance } = readCounters(text);
        return { ...countersProfile(counters, provenance), name };
      },
    };
  },
};
