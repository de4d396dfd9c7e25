/** Options that several commands share, and the parsers of their values. */
import { extname } from 'node:path';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { InputError } from '../../shared/errors';
import { formatNumber } from '../../shared/format';
import { parseColumnMap } from '../../shared/import/column-map';
import { BYTE_LAYERS, DIRECTIONS, TAB_TRANSPORTS, type Answers } from '../../shared/import/question';
import { DEFAULT_IMPORT_SETTINGS, MTU_RANGE, SAMPLING_RANGE } from '../../shared/import/settings';
import { TERMS } from '../../shared/model/terms';
import { isBareNumber, likelyMarks, parseBitRate, parseQuantity, type Unit } from '../../shared/quantity';
import { DEFAULT_PAPER, PAPERS } from '../../shared/report/paper';
import { TIMEOUT_NAMES, type TimeoutName } from '../../shared/traffic/timeouts';

type Parser = (text: string) => number;

/** Lets Commander report a fault, since it names the option. */
function reported<T>(parse: (text: string) => T): (text: string) => T {
  return (text) => {
    try {
      return parse(text);
    } catch (error) {
      throw error instanceof InputError ? new InvalidArgumentError(error.message) : error;
    }
  };
}

function checked(parse: Parser, isValid: (value: number) => boolean, rule: string): Parser {
  return reported((text) => {
    const value = parse(text);
    if (!isValid(value)) throw new InputError(rule);
    return value;
  });
}

export function wholeNumber(unit: Unit, { min, max }: { min: number; max: number }): Parser {
  return checked(
    (text) => parseQuantity(text, unit, likelyMarks('.', 'large')),
    (value) => Number.isInteger(value) && value >= min && value <= max,
    `It must be a whole number from ${formatNumber(min)} to ${formatNumber(max)}.`,
  );
}

export const bitRate = checked(parseBitRate, (value) => value >= 1, 'It must be above 0.');

export const perSecond = checked(
  (text) => parseQuantity(text, 'perSecond', likelyMarks('.', 'large')),
  (value) => value > 0,
  'It must be above 0.',
);

export function fractionBetween(least: number, most: number): Parser {
  return checked(
    (text) => parseQuantity(text, 'fraction'),
    (value) => value >= least && value <= most,
    `It must be from ${100 * least}% to ${100 * most}%, written like 70% or 0.7.`,
  );
}

export const percentage = fractionBetween(0.01, 1);
export const share = fractionBetween(0, 1);

/** A bare 200 could be seconds or milliseconds, so it needs its unit. */
export function duration({ min, max }: { min: number; max: number }): Parser {
  return checked(
    (text) => (isBareNumber(text) ? NaN : parseQuantity(text, 'seconds')),
    (value) => value >= min && value <= max,
    `It must be from ${formatNumber(min * 1e3)}ms to ${formatNumber(max)}s, with its unit, like 200ms.`,
  );
}

/** A bare 5 is likelier to be 5% with its sign forgotten than a sixfold rise. */
export const growth = checked(
  (text) => (text.includes('%') || parseQuantity(text, 'fraction') < 1 ? parseQuantity(text, 'fraction') : NaN),
  (value) => value >= 0 && value <= 10,
  'It must be from 0% to 1,000%, written like 25% or 0.25.',
);

export interface TrafficOptions extends Omit<Answers, 'transport'> {
  timeouts: TimeoutName;
  mtu: number;
  decapsulate?: boolean;
  samplingRate: number;
  /** One for all the files, or one for each. */
  transport?: NonNullable<Answers['transport']>[];
}

function parseTransports(text: string): TrafficOptions['transport'] {
  return text.split(',').map((name) => {
    const transport = TAB_TRANSPORTS.find((known) => known === name.trim().toLowerCase());
    if (!transport) throw new InputError('It must be tcp or udp.');
    return transport;
  });
}

/** The options that say how to read traffic files. */
export function addTrafficOptions(command: Command): void {
  const { timeouts, mtuBytes, samplingRate } = DEFAULT_IMPORT_SETTINGS;
  const samplingOf = wholeNumber('count', SAMPLING_RANGE);
  const options = [
    new Option('--timeouts <name>', 'the session timeouts to follow flows by').choices(TIMEOUT_NAMES).default(timeouts),
    new Option('--mtu <bytes>', "the network's MTU; a larger packet counts as several")
      .argParser(wholeNumber('bytes', MTU_RANGE))
      .default(mtuBytes),
    new Option('--decapsulate', "count a capture's GRE, ERSPAN and VXLAN by the packets inside"),
    new Option('--sampling-rate <n>', 'the flow records were made from 1 packet in n')
      .argParser((text) => samplingOf(text.replace(/^1[:/]/, '')))
      .default(samplingRate),
    new Option('--transport <tcp|udp>', 'of a table that does not name it; tcp,udp gives one for each file').argParser(
      reported(parseTransports),
    ),
    new Option('--columns <map>', 'read any CSV of flows: bytes=Octets,sourceAddress=Src,…').argParser(
      reported(parseColumnMap),
    ),
    new Option('--direction <rows>', 'whether a row of that CSV is one direction or a whole flow').choices(DIRECTIONS),
    new Option('--bytes-layer <layer>', 'where its byte counts start (default: ip)').choices(BYTE_LAYERS),
  ];
  for (const option of options) command.addOption(option.helpGroup('Reading traffic files:'));
}

/** `--device`, and the options that pick from a file with several sheets. */
export function addDeviceOptions(command: Command): Command {
  return command
    .requiredOption('--device <file|id>', 'a cost sheet in CSV, XLSX or JSON, or a catalogue id')
    .option('--model <name>', 'the model to take from a sheet with several')
    .option('--configuration <name>', 'the configuration to take: firewall, ips, threat, tls, or its name')
    .option('--firmware <name>', 'the firmware to take from a sheet with several');
}

export function rulesOption(): Option {
  return new Option('--rules <count>', 'firewall rules that a new session walks').argParser(
    wholeNumber('count', { min: 0, max: 1e9 }),
  );
}

export function termsOption(): Option {
  return new Option('--terms <which>', "all of the sheet's terms, or only the published models'")
    .choices(TERMS)
    .default('extended');
}

export function dataOption(): Option {
  return new Option('--data <dir>', 'the folder for the database, unless DATABASE_URL names a PostgreSQL')
    .env('HEADROOM_DATA')
    .default('data');
}

export function formatOption(...formats: string[]): Option {
  return new Option('--format <format>', 'the form of the result').choices(['table', ...formats]).default('table');
}

export function outputOption(): Option {
  return new Option(
    '--output <file>',
    'write the result to this file; its extension sets the format, unless --format does',
  );
}

/** For a command whose result is a report. */
export function addExportOptions(command: Command): Command {
  return command
    .addOption(formatOption('json', 'csv', 'pdf'))
    .option('--full', 'print the whole report as text, and not just the answer')
    .addOption(new Option('--paper <size>', 'of a PDF').choices(PAPERS).default(DEFAULT_PAPER))
    .addOption(outputOption());
}

/** `--output report.pdf` alone means a PDF. */
export function inferFormat(command: Command): void {
  const extension = extname(command.opts<{ output?: string }>().output ?? '')
    .slice(1)
    .toLowerCase();
  const choices = command.options.find((option) => option.name() === 'format')?.argChoices ?? [];
  if (command.getOptionValueSource('format') === 'default' && choices.includes(extension)) {
    command.setOptionValue('format', extension);
  }
}
