// Runs the API and Vite's development server together. Both follow changes to the source.
import { spawn } from 'node:child_process';
import { build, createServer } from 'vite';

const API_PORT = process.env.PORT ?? '8750';

/** @type {import('node:child_process').ChildProcess | undefined} */
let api;

/** @returns {Promise<void>} */
async function stopApi() {
  const running = api;
  if (!running || running.exitCode !== null || running.signalCode !== null) return;
  await new Promise((resolve) => running.once('exit', resolve).kill());
}

/** @returns {Promise<void>} */
async function restartApi() {
  await stopApi();
  const command = ['dist/server/headroom.js', 'serve', '--port', API_PORT, ...process.argv.slice(2)];
  api = spawn(process.execPath, command, { stdio: ['ignore', 'ignore', 'inherit'] });
}

await build({
  configFile: 'server/vite.config.ts',
  build: { watch: {} },
  plugins: [{ name: 'restart-api', writeBundle: restartApi }],
});

const web = await createServer({
  configFile: 'web/vite.config.ts',
  logLevel: 'info',
  // The long form leaves Host alone, so that it agrees with the Origin that the API checks.
  server: { host: '127.0.0.1', proxy: { '/api/v1': { target: `http://127.0.0.1:${API_PORT}` } } },
});
await web.listen();
web.printUrls();

for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit());
process.once('exit', () => api?.kill());
