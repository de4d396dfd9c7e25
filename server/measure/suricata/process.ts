/** Suricata as a child process, and what Linux says of its CPU time. */
import { spawn, spawnSync, type ChildProcessByStdio } from 'node:child_process';
import { readFileSync } from 'node:fs';
import type { Readable } from 'node:stream';
import { InputError, messageOf } from '../../../shared/base/errors';
import { systemError } from '../../base/system-error';

/** USER_HZ, the unit of /proc, on every architecture that Node runs on. */
const TICKS_PER_SECOND = 100;
/** Fields 14, 15 and 39 in proc_pid_stat(5), counted here from field 3, which follows the name. */
const STAT = { userTicks: 11, systemTicks: 12, core: 36 };

function statFields(pid: number | undefined): string[] {
  const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
  return stat.slice(stat.lastIndexOf(')') + 2).split(' ');
}

/** User and system time of all its threads, those that have ended too. */
export function cpuSecondsOf(pid: number | undefined): number {
  const fields = statFields(pid);
  return (Number(fields[STAT.userTicks]) + Number(fields[STAT.systemTicks])) / TICKS_PER_SECOND;
}

/** The one that it last ran on. */
function coreOf(pid: number | undefined): number {
  return Number(statFields(pid)[STAT.core]);
}

const KEPT_CHARACTERS = 1e6;
const QUOTED_LINES = 4;

export interface Child {
  /** Whether it succeeded, once it has ended. */
  ended: Promise<boolean>;
  isRunning: () => boolean;
  output: () => string;
  cpuSeconds: () => number;
  /** Keeps it on the core where it is, if `taskset` is installed. Cores drift in speed each on their own. */
  pin: () => void;
  /** An error that quotes its last complaints. */
  failure: (summary: string) => InputError;
  kill: () => Promise<void>;
}

function startFailure(program: string, error: unknown): InputError {
  const remedy = 'Install Suricata, or name it with --suricata.';
  return new InputError({ file: program, message: `${systemError(error).message} ${remedy}` });
}

function spawned(
  program: string,
  args: readonly string[],
  signal: AbortSignal,
): ChildProcessByStdio<null, Readable, Readable> {
  // These variables would send its own log elsewhere.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('SC_LOG_')));
  try {
    // An orderly exit would save the rules' data sets over the user's, with our traffic in them.
    return spawn(program, args, { env, signal, killSignal: 'SIGKILL', stdio: ['ignore', 'pipe', 'pipe'] });
  } catch (error) {
    throw startFailure(program, error);
  }
}

export function startChild(program: string, args: readonly string[], signal: AbortSignal): Child {
  const child = spawned(program, args, signal);
  let output = '';
  let isRunning = true;
  let startError: Error | undefined;
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text: string) => (output = (output + text).slice(-KEPT_CHARACTERS)));
  }
  child.on('error', (error) => (startError = error));
  const ended = new Promise<boolean>((resolve) => {
    child.on('close', (status) => {
      isRunning = false;
      resolve(status === 0);
    });
  });
  return {
    ended,
    isRunning: () => isRunning,
    output: () => output,
    cpuSeconds: () => cpuSecondsOf(child.pid),
    pin() {
      const core = String(coreOf(child.pid));
      spawnSync('taskset', ['--all-tasks', '--cpu-list', '--pid', core, String(child.pid)], { stdio: 'ignore' });
    },
    failure(summary) {
      if (startError) return startFailure(program, startError);
      const lines = output.split('\n').filter((line) => line.trim() !== '');
      const complaints = lines.filter((line) => /^[EW]: |error|warning/i.test(line));
      const quoted = (complaints.length > 0 ? complaints : lines).slice(-QUOTED_LINES);
      return new InputError(
        [summary, ...quoted.map((line) => `  ${line.slice(0, 300)}`)].map((message) => ({ message })),
      );
    },
    async kill() {
      child.kill('SIGKILL');
      await ended;
    },
  };
}

export async function outputOf(program: string, args: readonly string[], signal: AbortSignal): Promise<string> {
  const child = startChild(program, args, signal);
  if (!(await child.ended)) throw child.failure(`"${program} ${args.join(' ')}" failed.`);
  return child.output();
}

/** Turns a broken conversation with the child into an error that says why it broke. */
export async function supervised<T>(child: Child, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof InputError) throw error;
    await child.kill();
    throw child.failure(`Suricata stopped working. ${messageOf(error)}`);
  }
}
