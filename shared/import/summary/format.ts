/** What each text format offers. `formats.ts` lists them. */
import { InputError } from '../../base/errors';
import type { Profile } from '../../traffic/profile';
import type { ImportSettings } from '../settings';
import type { TextFile } from '../text/text-file';
import { FlowCollector, type FlowTraits } from './flow-collector';

/** Reads one or more files of a format into one profile. */
export interface SummaryReader {
  read: (file: TextFile) => Promise<void>;
  finish: (name: string) => Profile;
}

export interface SummaryFormat {
  /** "a Zeek conn.log", for messages. */
  description: string;
  /** Judges by the file's head alone. */
  matches: (file: TextFile) => boolean;
  /** Whether its records may come from sampled packets. */
  canBeSampled?: boolean;
  open: (settings: ImportSettings, first: TextFile) => SummaryReader;
}

export function sentenceOf(description: string): string {
  // A program's name keeps its case.
  return description.replace(/^a(?=n? )/, 'A');
}

/** @param advice How to get some. */
export function noTraffic(description: string, advice = ''): InputError {
  return new InputError(`This is ${description}, but it is empty of traffic. ${advice}`.trim());
}

interface FlowFormat extends FlowTraits, Pick<SummaryFormat, 'matches'> {
  read: (file: TextFile, flows: FlowCollector) => Promise<void>;
  /** For a file without traffic. */
  advice?: string;
}

/** A format whose records go straight to a collector. */
export function flowFormat({ matches, read, advice, ...traits }: FlowFormat): SummaryFormat {
  const { description } = traits;
  return {
    description,
    matches,
    canBeSampled: traits.direction === 'one-way' || traits.kind === 'capture',
    open(settings) {
      const flows = new FlowCollector({ ...traits, description: sentenceOf(description) }, settings);
      return {
        read: (file) => read(file, flows),
        finish(name) {
          if (flows.totals.records === 0) throw noTraffic(description, advice);
          return flows.finish(name);
        },
      };
    },
  };
}
