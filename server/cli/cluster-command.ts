import { Option, type Command } from 'commander';
import {
  ACKNOWLEDGEMENT_FACTOR_RANGE,
  DELAY_SECONDS_RANGE,
  HASHES,
  LOCALITY_BUFFER_BYTES_RANGE,
  LOCALITY_BUFFERS_RANGE,
  MOST_SHARE,
  RETURN_PATHS,
  WINDOW_BYTES_RANGE,
} from '../../shared/questions/choices';
import type { ClusterOptions } from './cluster';
import { addDeviceOptions } from './options';
import { addQuestionOptions } from './scenario-options';
import { duration, fractionBetween, share, wholeNumber } from './values';

function option(flags: string, description: string, parse: (text: string) => number): Option {
  return new Option(flags, description).argParser(parse);
}

function optionGroups(): Record<string, Option[]> {
  const delay = duration(DELAY_SECONDS_RANGE);
  return {
    'The cluster:': [
      new Option('--spare', 'add one sensor that stands by'),
      new Option('--cover-low-end', "carry the demand even at the low end of a sensor's range"),
      new Option('--hash <by>', 'what the splitter hashes (default: five-tuple)').choices(HASHES),
      option('--max-delay <time>', 'the longest that the splitter holds a packet (default: 200ms)', delay),
      option('--window <bytes>', 'of one TCP flow (default: 64KiB)', wholeNumber('bytes', WINDOW_BYTES_RANGE)),
      option('--round-trip <time>', 'of that flow, without the cluster (default: 0.5ms)', delay),
    ],
    "The splitter's options, all off by default:": [
      new Option('--return-path <what>', 'what an inline sensor sends back').choices(RETURN_PATHS),
      option(
        '--ack-factor <count>',
        'packets for each acknowledgement (default: 16)',
        wholeNumber('count', ACKNOWLEDGEMENT_FACTOR_RANGE),
      ).implies({ returnPath: 'acknowledgements' }),
      new Option('--early-filtering', 'keep packets without payload from the sensors'),
      new Option('--locality-buffering', 'batch packets of one kind'),
      option(
        '--locality-buffers <count>',
        'for each sensor (default: 16)',
        wholeNumber('count', LOCALITY_BUFFERS_RANGE),
      ).implies({ localityBuffering: true }),
      option(
        '--locality-buffer-size <bytes>',
        'of each (default: 256KiB)',
        wholeNumber('bytes', LOCALITY_BUFFER_BYTES_RANGE),
      ).implies({ localityBuffering: true }),
    ],
    'Percentages whose defaults come from hardware of 2003 to 2005:': [
      option(
        '--transmit-share <share>',
        'what returning every packet adds on web pages (default: 45%)',
        fractionBetween(0, MOST_SHARE.transmit),
      ),
      option(
        '--receive-share <share>',
        "of a sensor's time, the part for receiving (default: 18%)",
        fractionBetween(0, MOST_SHARE.receive),
      ),
      option('--header-rule-share <share>', 'packets without payload that match a header rule (default: 0%)', share),
      option(
        '--locality-cut <share>',
        'detection time saved by 16 buffers of 256KiB, on 4 sensors (default: 11.97%)',
        fractionBetween(0, MOST_SHARE.localityCut),
      ),
    ],
  };
}

export function addCluster(program: Command): void {
  const command = addQuestionOptions(addDeviceOptions(program.command('cluster')))
    .description('say how many sensors a demand needs behind a flow-hashing splitter')
    .addHelpText(
      'after',
      `
Examples:
  headroom cluster --device snort-2.9.1 --traffic wikipedia-1 --demand 800Mbit/s --spare
  headroom cluster --device costs.csv --traffic office.pcap --demand 5G --ack-factor 128 --output cluster.pdf`,
    )
    .action(async (options: ClusterOptions) => (await import('./cluster')).runCluster(options));
  for (const [heading, options] of Object.entries(optionGroups())) {
    for (const entry of options) command.addOption(entry.helpGroup(heading));
  }
}
