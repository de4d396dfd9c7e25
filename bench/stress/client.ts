/** A lean HTTP client. `fetch` takes more time for a request than the server does, and would set the pace. */
import { Agent, request, type IncomingHttpHeaders } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import type { z } from 'zod';
import { groupBy } from '../../shared/base/collections';
import type { Trial } from './trial';

const TIMEOUT_MILLISECONDS = 60_000;

export interface Answer {
  status: number;
  headers: IncomingHttpHeaders;
  body: Buffer;
  milliseconds: number;
}

/** A body that is not bytes is sent as JSON. Bytes are taken for JSON too, unless the headers say otherwise. */
export type Send = (method: string, path: string, body?: object, headers?: Record<string, string>) => Promise<Answer>;

/** Opens a connection for each request in flight, and keeps them until the case ends. */
export function connect(trial: Trial, url: string): Send {
  const { hostname, port, pathname } = new URL(url);
  const agent = new Agent({ keepAlive: true, timeout: TIMEOUT_MILLISECONDS });
  trial.defer(() => agent.destroy());
  return (method, path, body, given) =>
    new Promise((resolve, reject) => {
      const headers = { ...(body && { 'content-type': 'application/json' }), ...given };
      const start = performance.now();
      const outgoing = request({ agent, hostname, port, method, path: pathname + path, headers }, (incoming) => {
        const chunks: Buffer[] = [];
        incoming.on('data', (chunk: Buffer) => chunks.push(chunk));
        incoming.on('error', reject);
        incoming.on('end', () =>
          resolve({
            status: incoming.statusCode ?? 0,
            headers: incoming.headers,
            body: Buffer.concat(chunks),
            milliseconds: performance.now() - start,
          }),
        );
      });
      outgoing.on('error', reject);
      outgoing.on('timeout', () => outgoing.destroy(new Error(`${method} ${path} got no answer.`)));
      outgoing.end(body instanceof Uint8Array ? body : JSON.stringify(body));
    });
}

/** An answer that does not come in time has the status 0. */
export function within(seconds: number, answer: Promise<Answer>): Promise<Answer> {
  const none = { status: 0, headers: {}, body: Buffer.alloc(0), milliseconds: 1000 * seconds };
  return Promise.race([answer, sleep(none.milliseconds, none, { ref: false })]);
}

export function describeAnswers(answers: readonly Answer[]): string {
  const counts = [...groupBy(answers, ({ status }) => status)].map(
    ([status, { length }]) => `${length} × ${status || 'no answer'}`,
  );
  return `${counts.join(', ')}, in ${Math.max(...answers.map(({ milliseconds }) => milliseconds)).toFixed(0)} ms at most`;
}

export class Refusal extends Error {
  constructor(readonly answer: Answer) {
    const { status, body } = answer;
    super(`The server answered ${status}: ${/"detail":(".*?[^\\]")/.exec(body.toString())?.[1] ?? body.toString()}`);
  }
}

export function accepted(answer: Answer): Answer {
  if (answer.status >= 400) throw new Refusal(answer);
  return answer;
}

/** The JSON of an answer that has to be a success. */
export function jsonOf<Json>(schema: z.ZodType<Json>, answer: Answer): Json {
  return schema.parse(JSON.parse(accepted(answer).body.toString()));
}

/** Each client starts its next step as soon as its last has ended, until the time is up. Returns the steps taken. */
export async function keepBusy(
  clients: number,
  seconds: number,
  step: (count: number, client: number) => Promise<unknown>,
): Promise<number> {
  const end = performance.now() + 1000 * seconds;
  let count = 0;
  const work = async (_: unknown, client: number): Promise<void> => {
    while (performance.now() < end) await step(count++, client);
  };
  await Promise.all(Array.from({ length: clients }, work));
  return count;
}
