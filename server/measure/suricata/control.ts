/** Suricata's command socket: https://docs.suricata.io/en/latest/unix-socket.html */
import { once } from 'node:events';
import { connect } from 'node:net';
import { createInterface } from 'node:readline';
import { z } from 'zod';

const PROTOCOL_VERSION = '0.2';
const replySchema = z.object({ return: z.string(), message: z.unknown().optional() });

export type Ask = (command: string, parameters?: Record<string, string>) => Promise<unknown>;

/** The socket closes when Suricata ends. One command may be open at a time. */
export async function openControl(path: string): Promise<Ask> {
  const socket = connect(path);
  await once(socket, 'connect');
  const lines = createInterface(socket);
  socket.on('close', () => lines.close());
  const replies = lines[Symbol.asyncIterator]();
  const exchange = async (request: object): Promise<unknown> => {
    socket.write(`${JSON.stringify(request)}\n`);
    const line = await replies.next();
    if (line.done) throw new Error('It closed its command socket.');
    const reply = replySchema.parse(JSON.parse(line.value));
    if (reply.return !== 'OK') throw new Error(`It refused a command: ${JSON.stringify(reply.message)}`);
    return reply.message;
  };
  await exchange({ version: PROTOCOL_VERSION });
  return (command, parameters) => exchange({ command, arguments: parameters });
}
