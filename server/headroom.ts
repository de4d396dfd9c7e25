#!/usr/bin/env node
import { CommanderError } from 'commander';
import { InputError } from '../shared/base/errors';
import { systemError } from './base/system-error';
import { printMessage } from './base/terminal';
import { buildProgram } from './cli/program';

const EXIT_BAD_INPUT = 2;

// A reader such as `head` may close the pipe early, which is no fault.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') return;
  printMessage(`error: standard output: ${systemError(error).message}`);
  process.exit(EXIT_BAD_INPUT);
});

try {
  await buildProgram().parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    // Commander has printed its message, or the help that was asked for.
    process.exitCode = error.exitCode === 0 ? 0 : EXIT_BAD_INPUT;
  } else if (error instanceof InputError) {
    printMessage(`error: ${error.message}`);
    process.exitCode = EXIT_BAD_INPUT;
  } else {
    throw error;
  }
}
