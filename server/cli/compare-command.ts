import type { Command } from 'commander';
import type { CompareOptions } from './compare';
import { addQuestionOptions } from './scenario-options';
import { pathName, repeated, wordList } from './values';

export function addCompare(program: Command): void {
  const command = program
    .command('compare')
    .description('rank devices for one traffic mix and one demand')
    .option(
      '--device <file|id>',
      'a cost sheet or a catalogue id; repeat it for more (default: the whole catalogue)',
      repeated(pathName),
    )
    .option('--features <list>', 'what must be on: firewall, ips, ngfw, threat, tls, ipsec', wordList)
    .option('--mixes <list>', 'preset ids: also show the best-ranked devices on these mixes', wordList)
    .addHelpText(
      'after',
      `
Examples:
  headroom compare --traffic office --demand 2G --features firewall,ips --growth 25%
  headroom compare --traffic office.pcap --size-for busiest --device quotes.xlsx --output shortlist.pdf`,
    )
    .action(async (options: CompareOptions) => (await import('./compare')).runCompare(options));
  addQuestionOptions(command);
}
