import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { open, realpath, rename, rm, writeFile } from 'node:fs/promises';
import { isOnDisk } from './files';

/** Only its owner can read the file, and it takes its name only when whole, so a failure leaves the last one intact. */
export async function writePrivateFile(path: string, content: AsyncIterable<string>): Promise<void> {
  // A rename would replace a pipe or a device, and a link instead of the file that it leads to.
  if (existsSync(path) && !isOnDisk(path)) {
    await writeFile(path, content);
    return;
  }
  const target = existsSync(path) ? await realpath(path) : path;
  const partial = `${target}.${randomUUID()}.partial`;
  const file = await open(partial, 'wx', 0o600);
  try {
    await writeFile(file, content);
    await file.sync();
    await rename(partial, target);
  } finally {
    await file.close();
    await rm(partial, { force: true });
  }
}
