/** Visitors fill the worker threads and their queues, within the rate limit, while two members ask for the same work. */
import { request } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { browsing, pcap } from '../../fixtures/testing/captures';
import { BATCH_BYTES } from '../../server/pool/upload-stream';
import { createAccount, sendingWith, signIn } from './accounts';
import { describeAnswers, within, type Answer, type Send } from './client';
import { planNumber } from './documents';
import { startServer, type Server } from './server';
import { newStore, STORES } from './stores';
import type { Case, Trial } from './trial';

const WORKERS = 2;
const PDFS = 100;
/** A stalled upload keeps its thread for twice as long. */
const MOST_SECONDS = 15;
const CAPTURE = pcap(Array.from({ length: 40 }, browsing).flat());
const AS_FILE = { 'content-type': 'application/octet-stream' };

/** Sends enough to be given a thread, and then nothing. */
function stallUpload(trial: Trial, { url }: Server, session = {}): void {
  const headers = { ...AS_FILE, 'content-length': CAPTURE.length, ...session };
  const outgoing = request(`${url}/imports`, { method: 'POST', headers, agent: false }).on('error', () => undefined);
  outgoing.write(CAPTURE.subarray(0, BATCH_BYTES + 1));
  trial.defer(() => outgoing.destroy());
}

function report(send: Send): Promise<Answer> {
  return send('POST', '/reports?format=pdf', { plan: { ...planNumber(0), include: ['compare', 'whatIf'] } });
}

export const crowd: Case = async (trial) => {
  for (const kind of STORES) {
    const store = await newStore(trial, kind);
    const logins = [createAccount(store, 'ada'), createAccount(store, 'bob')] as const;
    const server = await startServer(trial, { ...store, args: ['--auth', '--workers', String(WORKERS)] });
    const member = sendingWith(server.send, await signIn(server.send, logins[0]));
    const otherMember = await signIn(server.send, logins[1]);

    for (const session of [{}, otherMember]) {
      for (let count = 0; count < WORKERS; count++) stallUpload(trial, server, session);
      await sleep(500);
    }
    const upload = await within(MOST_SECONDS, member('POST', '/imports', CAPTURE, AS_FILE));
    trial.check(
      upload.status === 200,
      `${kind}: a member's upload, beside ${WORKERS} stalled by visitors and ${WORKERS} by another member: ${describeAnswers([upload])}`,
    );

    let answered = 0;
    const pdfs = Array.from({ length: PDFS }, () => report(server.send).then(() => answered++, String));
    await Promise.race(pdfs);
    const before = answered;
    const pdf = await within(MOST_SECONDS, report(member));
    trial.check(
      pdf.status === 200 && answered - before < PDFS / 4,
      `${kind}: a member's PDF, behind ${PDFS} of visitors': ${describeAnswers([pdf])}, while ${answered - before} of theirs were answered`,
    );
    await server.stop();
  }
};
