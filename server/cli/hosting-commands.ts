import { Option, type Command } from 'commander';
import { dataOption, wholeNumber } from './options';
import type { ServeOptions } from './serve';

const DEFAULT_PORT = 8750;

export function addHosting(program: Command): void {
  program
    .command('serve')
    .description('serve the web application and its API')
    .option(
      '--host <host>',
      'the address to listen on; there is no login, so others who reach it can edit',
      '127.0.0.1',
    )
    .addOption(
      new Option('--port <number>', 'the port; 0 takes any free one')
        .argParser(wholeNumber('count', { min: 0, max: 65_535 }))
        .env('PORT')
        .default(DEFAULT_PORT),
    )
    .addOption(dataOption())
    .action(async (options: ServeOptions) => (await import('./serve')).runServe(options));
}
