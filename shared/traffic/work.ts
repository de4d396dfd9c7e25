/** Work: the packets and bytes that traffic asks a device to handle. */
import { z } from 'zod';
import { keysOf } from '../base/collections';
import { amountSchema } from '../base/schema';
import { TRANSPORTS } from './classes';

export const transportSchema = z.enum(TRANSPORTS, 'Must be tcp, udp or other.');

/** What traffic asks of a device. Every packet is control or data; first packets and repeats are among them. */
export const workShape = {
  firstPackets: amountSchema.describe('Packets that make a firewall create a session.'),
  unrepliedRepeats: amountSchema.default(0).describe('Subsequent packets sent before the first reply.'),
  controlPackets: amountSchema.describe('TCP packets without payload.'),
  dataPackets: amountSchema,
  payloadBytes: amountSchema,
  frameBytes: amountSchema.describe('Layer 2 bytes with the FCS, all packets together.'),
};
export type Work = Record<keyof typeof workShape, number>;

export function mapWork(valueOf: (field: keyof Work) => number): Work {
  return {
    firstPackets: valueOf('firstPackets'),
    unrepliedRepeats: valueOf('unrepliedRepeats'),
    controlPackets: valueOf('controlPackets'),
    dataPackets: valueOf('dataPackets'),
    payloadBytes: valueOf('payloadBytes'),
    frameBytes: valueOf('frameBytes'),
  };
}

export const WORK_FIELD_NAMES = keysOf(workShape);
