/** The commands and their help. Each loads its code only when it runs, so `import` never pays for the server. */
import { Command, Option } from 'commander';
import { version } from '../../package.json';
import { HA_MEMBERS, HA_MODES, INPUT_NAMES } from '../../shared/sizing/what-if/choices';
import { SITE_KINDS } from '../../shared/traffic/sites';
import { addBackup } from './backup-commands';
import { addCalibration } from './calibrate-commands';
import { addCluster } from './cluster-command';
import { addCompare } from './compare-command';
import type { EstimateOptions } from './estimate';
import { addHosting } from './hosting-commands';
import type { ProfileOutput } from './import';
import { addMeasure } from './measure-command';
import {
  addDeviceOptions,
  addTrafficOptions,
  bitRate,
  formatOption,
  inferFormat,
  outputOption,
  perSecond,
  wholeNumber,
  type TrafficOptions,
} from './options';
import type { PredictOptions } from './predict';
import { addReport } from './report-command';
import { addQuestionOptions } from './scenario-options';

function addImport(program: Command): void {
  const command = program
    .command('import')
    .description('turn captures, flow summaries or counters into a traffic profile, which holds no address or payload')
    .argument('<file...>', 'captures, or summaries of one format; any may be gzip; - is standard input')
    .addOption(formatOption('json'))
    .addOption(outputOption())
    .addHelpText(
      'after',
      `
Files are recognised by content: pcap, pcapng, Wireshark and tshark tables, capinfos, nfdump, Zeek, Suricata EVE,
AWS VPC flow logs, FortiGate and PAN-OS logs, conntrack, and the status output of PAN-OS, FortiGate, ASA and pf.

Examples:
  headroom import office.pcap --timeouts linux --format json --output office.json
  headroom import tcp-tab.csv udp-tab.csv --transport tcp,udp
  nfdump -R /var/cache/nfdump -o csv | headroom import -`,
    )
    .action(async (files: string[], options: TrafficOptions & ProfileOutput) =>
      (await import('./import')).runImport(files, options),
    );
  addTrafficOptions(command);
}

function addEstimate(program: Command): void {
  const count = wholeNumber('count', { min: 1, max: 1e9 });
  program
    .command('estimate')
    .description("make a traffic profile without a file: from a site's users and link, or from a device's counters")
    .addOption(new Option('--site <kind>', 'whose assumed mix to start from').choices(SITE_KINDS).default('office'))
    .option('--users <count>', 'users, servers or subscribers', count)
    .option('--link-rate <rate>', 'the rate of the link, one way', bitRate)
    .option('--bit-rate <rate>', 'a counter: both directions summed', bitRate)
    .option('--packet-rate <per-s>', 'a counter: packets a second', perSecond)
    .option('--session-rate <per-s>', 'a counter: new sessions a second', perSecond)
    .option('--open-sessions <count>', 'a counter: sessions in the table', count)
    .addOption(formatOption('json'))
    .addOption(outputOption())
    .addHelpText(
      'after',
      `
Examples:
  headroom estimate --site campus --users 2000 --link-rate 10G --output campus.json
  headroom estimate --bit-rate 640M --packet-rate 95k --session-rate 1800 --open-sessions 120k`,
    )
    .action(async (options: EstimateOptions) => (await import('./estimate')).runEstimate(options));
}

function addPredict(program: Command): void {
  addQuestionOptions(addDeviceOptions(program.command('predict')))
    .description('predict what one device carries of one traffic mix')
    .optionsGroup('What if:')
    .option(
      '--sweep <input>',
      'add capacity against this input, the flood survived, one member down, and what matters most; repeatable',
      (text: string, earlier?: string[]) => [...(earlier ?? []), text],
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

function addList(program: Command): void {
  program
    .command('list')
    .description('list the built-in devices and traffic presets')
    .addOption(formatOption('json'))
    .action(async ({ format }: { format: string }) => (await import('./list')).runList(format));
}

export function buildProgram(): Command {
  const program = new Command('headroom')
    .description('Will this firewall or IPS carry my traffic?')
    .version(version)
    .showHelpAfterError('Add --help for the options.')
    .hook('preAction', (_program, command) => inferFormat(command))
    .exitOverride();
  for (const add of [
    addHosting,
    addBackup,
    addImport,
    addEstimate,
    addPredict,
    addCompare,
    addCluster,
    addReport,
    addCalibration,
    addMeasure,
    addList,
  ])
    add(program);
  return program;
}
