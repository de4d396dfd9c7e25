import { Option, type Command } from 'commander';
import { CLASS_NAMES } from '../measure/class-names';
import type { MeasureOptions } from './measure';
import { formatOption, outputOption } from './options';
import { choiceList, onlyOne, pathName, wholeNumber } from './values';

const DEFAULT_DURATION_SECONDS = 480;

export function addMeasure(program: Command): void {
  program
    .command('measure')
    .description('time an engine on this machine, offline, and write its cost sheet')
    .command('suricata')
    .description('time Suricata in IPS mode, with one worker, on generated captures; no network interface is used')
    .requiredOption(
      '--rules <file>',
      'the rules to load, instead of those that the configuration names',
      onlyOne('Join the files into one.'),
    )
    .option('--config <file>', "your suricata.yaml (default: Suricata's own)", pathName)
    .option('--suricata <path>', 'the program to run', 'suricata')
    .addOption(
      new Option('--duration <time>', 'about how long to measure for, such as 90s or 20min; longer is steadier')
        .argParser(wholeNumber('seconds', { min: 1, max: 86_400 }))
        .default(DEFAULT_DURATION_SECONDS, `${DEFAULT_DURATION_SECONDS / 60}min`),
    )
    .option(
      '--repeats <count>',
      'how often to time each run (default: 3 to 9, as the duration allows)',
      wholeNumber('count', { min: 1, max: 100 }),
    )
    .option(
      '--classes <list>',
      `the classes of traffic to measure (default: ${CLASS_NAMES.join(', ')})`,
      choiceList(CLASS_NAMES),
    )
    .option('--runs <file>', 'also save the measured runs as CSV, for calibrate and validate', pathName)
    .addOption(formatOption('json'))
    .addOption(outputOption())
    .addHelpText(
      'after',
      `
Example:
  headroom measure suricata --rules /var/lib/suricata/rules/suricata.rules --output sensor.json
  headroom predict --device sensor.json --traffic office.pcap`,
    )
    .action(async (options: MeasureOptions) => (await import('./measure')).runMeasure(options));
}
