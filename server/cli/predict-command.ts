import { Option, type Command } from 'commander';
import { HA_MEMBERS, HA_MODES, INPUT_NAMES } from '../../shared/questions/choices';
import { addDeviceOptions } from './options';
import type { PredictOptions } from './predict';
import { addQuestionOptions } from './scenario-options';
import { repeated, wholeNumber } from './values';

export function addPredict(program: Command): void {
  addQuestionOptions(addDeviceOptions(program.command('predict')))
    .description('predict what one device carries of one traffic mix')
    .optionsGroup('What if:')
    .option(
      '--sweep <input>',
      'show capacity against this input, beside the other what-ifs; repeat it for more',
      repeated(String),
    )
    .option('--ha-members <count>', 'devices in the pair or cluster (default: 2)', wholeNumber('count', HA_MEMBERS))
    .addOption(new Option('--ha-mode <mode>', 'how they share the work (default: active-passive)').choices(HA_MODES))
    .addHelpText(
      'after',
      `
"headroom list" shows the catalogue ids and preset ids.

A sweep is INPUT or INPUT=FROM..TO, where either end may be left out. class-share:NAME picks the class. The inputs:
  ${INPUT_NAMES.join('\n  ')}

Examples:
  headroom predict --device sonicwall-e5500 --traffic tp1 --demand 500Mbit/s
  headroom predict --device sonicwall-e5500 --traffic office --demand 300M --sweep syn-flood --sweep rules=0..2000
  headroom predict --device costs.csv --traffic office.pcap --size-for busiest --format pdf --output report.pdf`,
    )
    .action(async (options: PredictOptions) => (await import('./predict')).runPredict(options));
}
