/** The built server, as a process of its own on loopback. Its usage is read from /proc, so this needs Linux. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { printedAddress, PROGRAM, WITHOUT_DATABASE } from '../../fixtures/testing/built';
import { cpuSecondsOf } from '../../server/measure/suricata/process';
import { connect, type Send } from './client';
import type { Trial } from './trial';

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
  /** Waits until it has gone. The default is SIGKILL. */
  stop: (signal?: NodeJS.Signals) => Promise<void>;
}

export const HEADROOM = [process.execPath, PROGRAM];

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
    env: { ...WITHOUT_DATABASE, ...env },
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
  const url = `${await printedAddress(stdout, () => readFileSync(logPath, 'utf8'))}/api/v1`;
  setImmediate(() => stdout.resume());
  return {
    url,
    pid,
    send: connect(trial, url),
    cpuSeconds: () => cpuSecondsOf(pid),
    residentMegabytes: () => megabytesOf(pid, 'VmRSS'),
    peakMegabytes: () => megabytesOf(pid, 'VmHWM'),
    stop,
  };
}
