/** A disk that really fills: a small tmpfs for root, and for anyone else a limit on the size of the server's files. */
import { execFileSync, spawnSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf } from '../../shared/base/errors';
import { Ledger } from './ledger';
import { HEADROOM, startServer, type Server, type ServerOptions } from './server';
import type { Case, Trial } from './trial';

const ROOM_BYTES = 3_000_000;
const BALLAST_BYTES = 10_000_000;

interface SmallDisk {
  name: string;
  options: ServerOptions;
  /** Takes the last bytes, which were too few for the write that failed. */
  fill?: () => void;
  makeRoom: (server: Server) => void;
}

function smallTmpfs(trial: Trial): SmallDisk | null {
  const folder = trial.folder();
  const size = `size=${ROOM_BYTES + BALLAST_BYTES}`;
  if (process.getuid?.() !== 0 || spawnSync('mount', ['-t', 'tmpfs', '-o', size, 'tmpfs', folder]).status !== 0)
    return null;
  trial.defer(() => execFileSync('umount', [folder]));
  const ballast = join(folder, 'ballast');
  writeFileSync(ballast, Buffer.alloc(BALLAST_BYTES));
  return {
    name: 'a tmpfs',
    options: { data: join(folder, 'data') },
    fill() {
      try {
        writeFileSync(ballast, Buffer.alloc(ROOM_BYTES), { flag: 'a' });
      } catch (error) {
        if (codeOf(error) !== 'ENOSPC') throw error;
      }
    },
    makeRoom: () => rmSync(ballast),
  };
}

function fileSizeLimit(trial: Trial): SmallDisk {
  return {
    name: 'a limit on file size',
    options: { data: trial.folder(), command: ['prlimit', `--fsize=${ROOM_BYTES}:`, ...HEADROOM] },
    makeRoom: ({ pid }) => execFileSync('prlimit', ['--pid', String(pid), '--fsize=unlimited:']),
  };
}

export const disk: Case = async (trial) => {
  const { name, options, fill, makeRoom } = smallTmpfs(trial) ?? fileSizeLimit(trial);
  const ledger = new Ledger();
  const checkWhileFull = async (server: Server, when: string): Promise<void> => {
    const { answer, message } = await ledger.writeUntilRefused(server.send);
    trial.check(answer.status === 507, `${when}. ${message}`);
    fill?.();
    const health = await server.send('GET', '/health');
    const prediction = await server.send('POST', '/predictions', { device: 'snort-2.9.1', traffic: 'tp1' });
    trial.check(
      health.status === 200 && prediction.status === 200,
      `health gives ${health.status}, and a prediction ${prediction.status}`,
    );
    await ledger.check(trial, server.send, 'all can be read');
  };

  const first = await startServer(trial, options);
  await checkWhileFull(first, `${name} is full`);
  await first.stop('SIGKILL');
  const second = await startServer(trial, options);
  await checkWhileFull(second, 'killed and started on the full disk');

  makeRoom(second);
  for (let round = 0; round < 10; round++) await ledger.write(second.send);
  await ledger.check(trial, second.send, 'with room, and no restart, it writes again');
};
