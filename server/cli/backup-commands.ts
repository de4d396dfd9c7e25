import type { Command } from 'commander';
import type { BackupOptions, RestoreOptions } from './backup';
import { dataOption, outputOption } from './options';

export function addBackup(program: Command): void {
  program
    .command('backup')
    .description('write everything in the database to one file; servers may keep running')
    .argument('[file]', 'the file to write; - or none is standard output')
    .addOption(outputOption('another way to name that file'))
    .addOption(dataOption())
    .action(async (file: string | undefined, options: BackupOptions) =>
      (await import('./backup')).runBackup(file, options),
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
      (await import('./backup')).runRestore(file, options),
    );
}
