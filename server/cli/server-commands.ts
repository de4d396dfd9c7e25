/** The commands that run a server and look after its database. */
import { Option, type Command } from 'commander';
import { formatBytes } from '../../shared/base/format';
import { dataOption, formatOption, outputOption } from './options/common';
import { pathName, repeated, wholeNumber } from './options/values';
import type { AccountOptions, PasswordOptions, TokenOptions } from './run/accounts';
import type { BackupOptions, RestoreOptions } from './run/backup';
import type { ServeOptions } from './run/serve';

const DEFAULT_PORT = 8750;
const DEFAULT_QUOTA_BYTES = 200_000_000;

export function addServe(program: Command): void {
  program
    .command('serve')
    .description('serve the web application and its API')
    .option('--host <host>', 'the address to listen on; any but loopback implies --auth', pathName, '127.0.0.1')
    .addOption(
      new Option('--port <number>', 'the port; 0 takes any free one')
        .argParser(wholeNumber('count', { min: 0, max: 65_535 }))
        .env('PORT')
        .default(DEFAULT_PORT),
    )
    .addOption(dataOption())
    .option('--auth', 'turn on accounts')
    .addOption(
      new Option('--quota <size>', 'the most that each account, and each vendor, may store, like 500MB or 2GB')
        .argParser(wholeNumber('bytes', { min: 1_000, max: 1e15 }))
        .env('HEADROOM_QUOTA')
        .default(DEFAULT_QUOTA_BYTES, formatBytes(DEFAULT_QUOTA_BYTES)),
    )
    .option(
      '--allow-host <name>',
      'without accounts, answer to this name as well as to localhost; may be repeated',
      repeated(pathName),
    )
    .option('--trust-proxy', 'believe the X-Forwarded headers of one reverse proxy in front')
    .addOption(
      new Option('--log-level <level>', 'info logs every request (default: warn on a terminal, otherwise info)')
        .choices(['debug', 'info', 'warn', 'error', 'silent'])
        .env('HEADROOM_LOG_LEVEL'),
    )
    .addOption(
      new Option('--workers <count>', 'threads for long jobs, and as many for uploads (default: 2 to 4, by the cores)')
        .argParser(wholeNumber('count', { min: 1, max: 64 }))
        .env('HEADROOM_WORKERS'),
    )
    .action(async (options: ServeOptions) => (await import('./run/serve')).runServe(options));
}

export function addToken(program: Command): void {
  program
    .command('token')
    .description("make vendors' API tokens")
    .command('create')
    .description('print a new API token for a vendor, which is created if it is new')
    .requiredOption('--vendor <name>', 'the name that the token publishes under')
    .option('--label <text>', 'what the token is for')
    .addOption(formatOption('json'))
    .addOption(dataOption())
    .action(async (options: TokenOptions) => (await import('./run/accounts')).runTokenCreate(options));
}

export function addAccount(program: Command): void {
  const account = program.command('account').description('create accounts and reset their passwords');
  const withPassword = (usage: string): Command =>
    account
      .command(usage)
      .option('--password-stdin', 'read the password from standard input, instead of printing a new one')
      .addOption(dataOption());

  withPassword('create <name>')
    .description('create an account, such as the first administrator')
    .option('--role <role>', 'member, vendor or administrator (default: vendor with --vendor, otherwise member)')
    .option('--vendor <name>', 'the name that a vendor publishes under')
    .action(async (name: string, options: AccountOptions) =>
      (await import('./run/accounts')).runAccountCreate(name, options),
    );
  withPassword('reset-password <name>')
    .description('give an account a new password, end its sessions and lift its lockout')
    .action(async (name: string, options: PasswordOptions) =>
      (await import('./run/accounts')).runPasswordReset(name, options),
    );
}

export function addBackup(program: Command): void {
  program
    .command('backup')
    .description('write everything in the database to one file; servers may keep running')
    .argument('[file]', 'the file to write; - or none is standard output')
    .addOption(outputOption('another way to name that file'))
    .addOption(dataOption())
    .action(async (file: string | undefined, options: BackupOptions) =>
      (await import('./run/backup')).runBackup(file, options),
    );

  program
    .command('restore')
    .description('load a backup into the database, all of it or none')
    .argument('[file]', 'the file to read; - or none is standard input')
    .option('--replace', 'delete what the database holds, instead of refusing')
    .addOption(dataOption())
    .addHelpText(
      'after',
      `
Example, from SQLite to PostgreSQL:
  headroom backup headroom.jsonl --data data
  DATABASE_URL=postgres://headroom@localhost/headroom headroom restore headroom.jsonl`,
    )
    .action(async (file: string | undefined, options: RestoreOptions) =>
      (await import('./run/backup')).runRestore(file, options),
    );
}
