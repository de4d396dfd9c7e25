/** Stops the server on SIGINT or SIGTERM, once the requests under way have their answers. */
import type { ServerResponse } from 'node:http';
import type { FastifyInstance } from 'fastify';

const SIGNALS = ['SIGINT', 'SIGTERM'] as const;
/** Below the 30 s that Kubernetes allows, and the 90 s of systemd. */
const GRACE_SECONDS = 20;
/** For closing the database, which may be out of reach. */
const CLOSING_SECONDS = 5;
/** A terminal's Ctrl-C reaches the server twice when npm passes it on. */
const REPEAT_MILLISECONDS = 500;

export function stopOnSignal(app: FastifyInstance): void {
  let underWay = 0;
  let isStopping = false;
  // Node would wait for a connection that has yet to send a request, such as a browser keeps in reserve.
  const hangUpIfDone = (): void => {
    if (isStopping && underWay === 0) app.server.closeAllConnections();
  };
  app.server.on('request', (_request, response: ServerResponse) => {
    underWay += 1;
    response.once('close', () => {
      underWay -= 1;
      hangUpIfDone();
    });
  });

  function cutOff(): void {
    app.log.warn({ requests: underWay }, `cutting off the requests still under way after ${GRACE_SECONDS} s`);
    app.server.closeAllConnections();
    setTimeout(() => process.exit(), 1000 * CLOSING_SECONDS);
  }

  async function stop(signal: string): Promise<void> {
    isStopping = true;
    app.log.info({ signal, requests: underWay }, 'stopping');
    // Without a listener, the next signal ends the process at once.
    setTimeout(() => SIGNALS.forEach((name) => process.off(name, onSignal)), REPEAT_MILLISECONDS);
    setTimeout(cutOff, 1000 * GRACE_SECONDS);
    const closed = app.close();
    hangUpIfDone();
    await closed;
    app.log.info('stopped');
    process.exit();
  }

  function onSignal(signal: string): void {
    if (!isStopping) void stop(signal);
  }
  for (const name of SIGNALS) process.on(name, onSignal);
}
