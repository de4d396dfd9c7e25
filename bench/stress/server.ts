/** The built server, as a process of its own on loopback. Its usage is read from /proc, so this needs Linux. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { connect, type Send } from './client';
import type { Trial } from './trial';

/** USER_HZ, the unit of the times in /proc/PID/stat. */
const TICKS_PER_SECOND = 100;

export interface ServerOptions {
  /** A new folder by default. */
  data?: string;
  /** For `headroom serve`. */
  args?: string[];
  env?: Record<string, string>;
  /** What runs in place of `node dist/server/headroom.js`. It must end as the server's own process. */
  command?: string[];
}

export interface Server {
  /** Of the API, without a slash at the end. */
  url: string;
  pid: number;
  send: Send;
  /** Of all its threads, since it started. */
  cpuSeconds: () => number;
  residentMegabytes: () => number;
  peakMegabytes: () => number;
  /** What it has written to standard error. */
  log: () => string;
  /** Waits until it has gone. The default is SIGKILL. */
  stop: (signal?: NodeJS.Signals) => Promise<void>;
}

export const HEADROOM = [process.execPath, 'dist/server/headroom.js'];

function cpuSecondsOf(pid: number): number {
  const afterName = readFileSync(`/proc/${pid}/stat`, 'utf8').replace(/^.*\) /, '');
  const [user = NaN, system = NaN] = afterName.split(' ').slice(11, 13).map(Number);
  return (user + system) / TICKS_PER_SECOND;
}

function megabytesOf(pid: number, field: 'VmRSS' | 'VmHWM'): number {
  const kibibytes = new RegExp(`${field}:\\s*(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1];
  return (Number(kibibytes) * 1024) / 1e6;
}

/** It is stopped when the case ends, if not before. */
export async function startServer(trial: Trial, options: ServerOptions = {}): Promise<Server> {
  const { data = trial.folder(), args = [], env = {}, command: [program = '', ...before] = HEADROOM } = options;
  const logPath = join(trial.folder(), 'log');
  const logFile = openSync(logPath, 'w');
  const child = spawn(program, [...before, 'serve', '--port', '0', '--data', data, ...args], {
    // A DATABASE_URL in the shell may name a database that matters.
    env: { ...process.env, DATABASE_URL: '', ...env },
    stdio: ['ignore', 'pipe', logFile],
  });
  closeSync(logFile);
  const exited = once(child, 'exit');
  const stop = async (signal: NodeJS.Signals = 'SIGKILL'): Promise<void> => {
    child.kill(signal);
    await exited;
  };
  trial.defer(stop);

  const { pid, stdout } = child;
  if (pid === undefined || !stdout) throw new Error(`${program} could not be started.`);
  const log = (): string => readFileSync(logPath, 'utf8');
  for await (const line of createInterface(stdout)) {
    const origin = /http:\/\/[\d.]+:\d+/.exec(line)?.[0];
    if (!origin) continue;
    setImmediate(() => stdout.resume());
    const url = `${origin}/api/v1`;
    return {
      url,
      pid,
      send: connect(trial, url),
      cpuSeconds: () => cpuSecondsOf(pid),
      residentMegabytes: () => megabytesOf(pid, 'VmRSS'),
      peakMegabytes: () => megabytesOf(pid, 'VmHWM'),
      log,
      stop,
    };
  }
  throw new Error(`The server stopped without printing its address:\n${log()}`);
}
