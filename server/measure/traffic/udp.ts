/** DNS look-ups, and a media stream. */
import { client, joined, server, uint16, uint32, type Dialogue, type Message } from './message';
import type { Random } from './random';
import { hostName } from './text';

const DNS_FLAGS = { query: 0x0100, response: 0x8180 };
const TYPE_A_CLASS_IN = [0, 1, 0, 1];
const POINTER_TO_QUESTION = [0xc0, 12];
const TYPICAL_QUERY_BYTES = 46;
const ANSWER_BYTES = 16;

function lookUp(random: Random, answerCount: number): Message[] {
  const labels = hostName(random).split('.');
  const question = joined(...labels.flatMap((label) => [[label.length], label]), [0], TYPE_A_CLASS_IN);
  const id = random.below(0x10000);
  const header = (flags: number, answers: number): number[] => [id, flags, 1, answers, 0, 0].flatMap(uint16);
  const answers = Array.from({ length: answerCount }, () =>
    joined(POINTER_TO_QUESTION, TYPE_A_CLASS_IN, uint32(300), uint16(4), [203, 0, 113, 1 + random.below(254)]),
  );
  return [
    client(header(DNS_FLAGS.query, 0), question),
    server(header(DNS_FLAGS.response, answerCount), question, ...answers),
  ];
}

/** Address look-ups (RFC 1035) from one port. The segment size is that of a response. */
export const dns: Dialogue = ({ flowBytes, segmentBytes }, random) => {
  const answerCount = Math.max(1, Math.round((segmentBytes - TYPICAL_QUERY_BYTES) / ANSWER_BYTES));
  const lookUps = Math.max(1, Math.round(flowBytes / (TYPICAL_QUERY_BYTES + segmentBytes)));
  return Array.from({ length: lookUps }, () => lookUp(random, answerCount)).flat();
};

const RTP_START = [0x80, 96];
const RTP_HEADER_BYTES = 12;
const RTP_TICKS_PER_PACKET = 3000;

/** A media stream (RFC 3550), after one small packet from its receiver. */
export const udpBulk: Dialogue = ({ flowBytes, segmentBytes }, random) => {
  const source = random.bytes(4);
  const header = (index: number): Buffer =>
    joined([...RTP_START, ...uint16(index), ...uint32(index * RTP_TICKS_PER_PACKET)], source);
  const stream = Array.from({ length: Math.max(1, Math.round(flowBytes / segmentBytes)) }, (_, index) =>
    server(header(index), random.bytes(segmentBytes - RTP_HEADER_BYTES)),
  );
  return [client(RTP_START, random.bytes(30)), ...stream];
};
