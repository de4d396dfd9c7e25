import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium, type Browser } from 'playwright-core';
import { printedAddress, PROGRAM, WITHOUT_DATABASE } from '../fixtures/testing/built';
import { QUIET_FLAGS } from '../fixtures/testing/chromium';

export function launchChromium(): Promise<Browser> {
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium', args: QUIET_FLAGS });
}

/** Serves the built application on loopback, from an empty database, for as long as the work takes. */
export async function withBrowser<Result>(work: (browser: Browser, url: string) => Promise<Result>): Promise<Result> {
  const browser = await launchChromium();
  const data = mkdtempSync(join(tmpdir(), 'headroom-bench-'));
  const server = spawn(process.execPath, [PROGRAM, 'serve', '--port', '0', '--data', data, '--log-level', 'warn'], {
    env: WITHOUT_DATABASE,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(server, 'exit');
  try {
    return await work(browser, await printedAddress(server.stdout));
  } finally {
    await browser.close();
    server.kill();
    await exited;
    rmSync(data, { recursive: true });
  }
}
