/** The built program, used as a user would. */
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { printedAddress, PROGRAM, WITHOUT_DATABASE } from '../../../fixtures/testing/built';

const env = { ...WITHOUT_DATABASE, HEADROOM_LOG_LEVEL: 'error' };

export function headroom(args: string[], input = ''): string {
  return execFileSync(process.execPath, [PROGRAM, ...args], { env, input, encoding: 'utf8', stdio: 'pipe' });
}

export class Client {
  constructor(
    private readonly url: string,
    private readonly headers: Record<string, string> = {},
  ) {}

  with(headers: Record<string, string>): Client {
    return new Client(this.url, headers);
  }

  async send(method: string, path: string, given?: object): Promise<Response> {
    const [type, body] =
      given instanceof Uint8Array ? ['octet-stream', new Uint8Array(given)] : ['json', given && JSON.stringify(given)];
    const headers = { ...this.headers, ...(given && { 'content-type': `application/${type}` }) };
    const response = await fetch(`${this.url}/api/v1${path}`, { method, headers, body });
    if (!response.ok) throw new Error(`${method} ${path}: ${await response.text()}`);
    return response;
  }

  async json<Answer = object>(method: string, path: string, body?: object): Promise<Answer> {
    return (await this.send(method, path, body)).json();
  }
}

export async function withServer(data: string, use: (visitor: Client) => Promise<void>): Promise<void> {
  const args = [PROGRAM, 'serve', '--auth', '--port', '0', '--data', data];
  const server = spawn(process.execPath, args, { env, stdio: ['ignore', 'pipe', 'inherit'] });
  const exited = once(server, 'exit');
  try {
    await use(new Client(await printedAddress(server.stdout)));
  } finally {
    server.kill();
    await exited;
  }
}
