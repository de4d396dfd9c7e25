/** The options that say what is asked of a device, which every command that predicts shares. */
import { InvalidArgumentError, Option, type Command } from 'commander';
import { DEPTH_BYTES_RANGE, INSTANCES_RANGE, SIZE_FOR, type SizeFor, type Terms } from '../../shared/model/choices';
import type { Scenario } from '../../shared/model/scenario';
import type { ExportOptions } from './export';
import { addExportOptions, ruleCount, rulesOption, termsOption } from './options';
import { addReadingOptions, trafficOption, type TrafficOptions } from './traffic-options';
import { bitRate, fractionBetween, percentage, repeated, share, wholeNumber } from './values';

export interface QuestionOptions extends TrafficOptions, ExportOptions {
  traffic: string;
  demand?: number;
  sizeFor?: SizeFor;
  terms: Terms;
  targetUtilisation?: number;
  growth?: number;
  rules?: number;
  synFlood?: number;
  tlsShare?: number;
  ipsecShare?: number;
  instances?: number;
  depth?: number;
  ipsRules?: number;
  bypass?: Scenario['bypass'];
}

function parseBypass(text: string): Scenario['bypass'][number] {
  const [, name, part] = /^(.*\S.*)=(.+)$/.exec(text) ?? [];
  if (name === undefined || part === undefined) throw new InvalidArgumentError('Write it like tls=50%.');
  return { class: name, share: share(part) };
}

function addTuningOptions(command: Command): void {
  const options = [
    new Option('--instances <count>', 'copies of the IPS, each on a core of its own').argParser(
      wholeNumber('count', INSTANCES_RANGE),
    ),
    new Option('--depth <bytes>', 'how much of each packet or flow is inspected: 1500, 64kB or 1MiB').argParser(
      wholeNumber('bytes', DEPTH_BYTES_RANGE),
    ),
    new Option('--ips-rules <count>', 'rules that the IPS has loaded').argParser(ruleCount),
    new Option(
      '--bypass <class=share>',
      'trusted traffic that is not inspected, like tls=50%; repeat it for more',
    ).argParser(repeated(parseBypass)),
  ];
  for (const option of options) command.addOption(option.helpGroup('Tuning an IPS:'));
}

export function addQuestionOptions(command: Command): Command {
  command
    .addOption(trafficOption('a capture, a flow summary, a traffic table, a JSON profile, or a preset id'))
    .option('--demand <rate>', 'the rate to carry, both directions summed: 800Mbit/s, "2.5 Gbps" or 1G', bitRate)
    .addOption(
      new Option('--size-for <moment>', 'take the mix and the demand from this moment of recorded traffic').choices(
        SIZE_FOR,
      ),
    )
    .option('--target-utilisation <share>', 'the most of the capacity to use (default: 70%)', percentage)
    .option('--growth <per-year>', 'how fast the demand grows, like 25%', fractionBetween(0, 10))
    .addOption(rulesOption())
    .addOption(termsOption())
    .option(
      '--syn-flood <per-s>',
      'SYNs a second on top of the traffic',
      wholeNumber('perSecond', { min: 0, max: 1e12 }),
    )
    .option(
      '--tls-share <share>',
      "the bits that are decrypted (default: none, or the mix's TLS and QUIC where decryption is on)",
      share,
    )
    .option('--ipsec-share <share>', 'the bits that pass through IPsec tunnels of the device', share);
  addExportOptions(command);
  addTuningOptions(command);
  addReadingOptions(command);
  return command;
}
