/** The commands and their help. Each loads its code only when it runs, so `import` never pays for the server. */
import { Command } from 'commander';
import { version } from '../../package.json';
import { addBackup } from './backup-commands';
import { addCalibration } from './calibrate-commands';
import { addCluster } from './cluster-command';
import { addCompare } from './compare-command';
import { applyConventions } from './conventions';
import { addHosting } from './hosting-commands';
import { addMeasure } from './measure-command';
import { formatOption, outputOption, type OutputOptions } from './options';
import { inferFormat } from './output-format';
import { addPredict } from './predict-command';
import { addReport } from './report-command';
import { addEstimate, addImport } from './traffic-commands';

function addList(program: Command): void {
  program
    .command('list')
    .description('list the built-in devices and traffic presets')
    .addOption(formatOption('json'))
    .addOption(outputOption())
    .action(async (options: OutputOptions) => (await import('./list')).runList(options));
}

const GROUPS = {
  'Sizing:': [addPredict, addCompare, addCluster, addReport, addList],
  'Traffic:': [addImport, addEstimate],
  'Cost sheets:': [addCalibration, addMeasure],
  'Running a server:': [addHosting, addBackup],
};

export function buildProgram(): Command {
  const program = new Command('headroom')
    .description('Will this firewall or IPS carry my traffic?')
    .version(version)
    .showHelpAfterError('Add --help for the options.')
    .hook('preAction', (_program, command) => inferFormat(command))
    .exitOverride();
  for (const [heading, additions] of Object.entries(GROUPS)) {
    program.commandsGroup(heading);
    for (const add of additions) add(program);
  }
  applyConventions(program.commandsGroup('Help:').helpCommand(true));
  return program;
}
