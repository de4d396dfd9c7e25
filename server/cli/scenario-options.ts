/** The options that say what is asked of a device, which every command that predicts shares. */
import { Option, type Command } from 'commander';
import type { ScenarioInput } from '../../shared/model/scenario';
import { SIZE_FOR, type SizeFor } from '../../shared/model/size-for';
import type { Terms } from '../../shared/model/terms';
import {
  addTrafficOptions,
  bitRate,
  formatOption,
  growth,
  outputOption,
  percentage,
  rulesOption,
  share,
  termsOption,
  wholeNumber,
  type TrafficOptions,
} from './options';
import type { ExportOptions } from './export';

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
}

export function addQuestionOptions(command: Command): Command {
  command
    .requiredOption('--traffic <file|id>', 'a capture, a flow summary, a traffic table, a JSON profile, or a preset id')
    .option('--demand <rate>', 'the rate to carry, both directions summed: 800Mbit/s, "2.5 Gbps" or 1G', bitRate)
    .addOption(
      new Option('--size-for <moment>', 'take the mix and the demand from this moment of recorded traffic').choices(
        SIZE_FOR,
      ),
    )
    .option('--target-utilisation <share>', 'the most of the capacity to use (default: 70%)', percentage)
    .option('--growth <per-year>', 'how fast the demand grows, like 25%', growth)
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
    .option('--ipsec-share <share>', 'the bits that pass through IPsec tunnels of the device', share)
    .addOption(formatOption('json', 'csv', 'pdf'))
    .addOption(outputOption());
  addTrafficOptions(command);
  return command;
}

export function scenarioOf(options: QuestionOptions): ScenarioInput {
  return {
    demandBitsPerSecond: options.demand,
    sizeFor: options.sizeFor,
    terms: options.terms,
    targetUtilisation: options.targetUtilisation,
    yearlyGrowth: options.growth,
    firewallRules: options.rules,
    synFloodPerSecond: options.synFlood,
    tlsShare: options.tlsShare,
    ipsecShare: options.ipsecShare,
  };
}
