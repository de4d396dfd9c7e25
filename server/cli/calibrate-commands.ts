/** The commands that make and check cost sheets. */
import { Argument, InvalidArgumentError, type Command } from 'commander';
import type { LoadReading } from '../../shared/calibrate/scale';
import type { CalibrateOptions, ScaleOptions, ValidateOptions } from './calibrate';
import { addDeviceOptions, formatOption, outputOption, rulesOption, termsOption } from './options';
import { addReadingOptions, trafficOption } from './traffic-options';
import { bitRate, percentage, repeated } from './values';

function parseReading(text: string): LoadReading {
  const [rate, load, ...rest] = text.split('=');
  if (!rate || !load || rest.length > 0)
    throw new InvalidArgumentError('Write it like 300Mbit/s=35%, and repeat the option for more.');
  return { bitsPerSecond: bitRate(rate), cpuLoad: percentage(load) };
}

export function addCalibration(program: Command): void {
  const command = (name: string, description: string): Command =>
    program.command(name).description(description).addOption(formatOption('json')).addOption(outputOption());

  command('calibrate', 'fit a cost sheet to measured runs; its JSON is valid as --device')
    .argument('<runs>', 'a table of runs; - is standard input')
    .option('--vendor <name>', "the sheet's vendor", 'Calibrated')
    .option('--model <name>', "the sheet's model (default: the file's name)")
    .option('--configuration <name>', "the sheet's configuration")
    .option('--firmware <name>', "the sheet's firmware")
    .action(async (path: string, options: CalibrateOptions) =>
      (await import('./calibrate')).runCalibrate(path, options),
    );

  addDeviceOptions(command('validate', "set a sheet's predictions beside measured runs"))
    .argument('<runs>', 'a table of runs; - is standard input')
    .addOption(termsOption())
    .action(async (path: string, options: ValidateOptions) => (await import('./calibrate')).runValidate(path, options));

  const scale = addDeviceOptions(command('scale', 'scale a sheet to a box that you own, from readings of its CPU load'))
    .addOption(trafficOption('the traffic that the box carried'))
    .requiredOption(
      '--reading <rate=load>',
      'such as 300Mbit/s=35%; repeat it, from quiet to busy',
      repeated(parseReading),
    )
    .addOption(rulesOption())
    .action(async (options: ScaleOptions) => (await import('./calibrate')).runScale(options));
  addReadingOptions(scale);

  program
    .command('test-plan')
    .description('print the runs to make on a traffic generator, as a CSV to fill in and calibrate from')
    .addArgument(new Argument('<engine>', 'what is being measured').choices(['firewall', 'ips']))
    .addOption(outputOption('write the CSV to this file'))
    .action(async (engine: 'firewall' | 'ips', { output }: { output?: string }) =>
      (await import('./calibrate')).runTestPlan(engine, output),
    );
}
