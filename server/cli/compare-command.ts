import { Option, type Command } from 'commander';
import type { CompareOptions } from './compare';
import { addQuestionOptions } from './scenario-options';

function collect(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}

function collectList(text: string, earlier: string[] = []): string[] {
  return [
    ...earlier,
    ...text
      .toLowerCase()
      .split(/[\s,]+/)
      .filter(Boolean),
  ];
}

export function addCompare(program: Command): void {
  const command = program
    .command('compare')
    .description('rank devices for one traffic mix and one demand')
    .option(
      '--device <file|id>',
      'a cost sheet or a catalogue id; repeat it for more (default: the whole catalogue)',
      collect,
    )
    .option('--features <list>', 'what must be on: firewall, ips, ngfw, threat, tls, ipsec', collectList)
    .addOption(new Option('--mixes <list>', 'presets to show the first devices on too').argParser(collectList))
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
