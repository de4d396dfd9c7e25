import { InputError } from '../../base/errors';
import { captureFormatOf } from './capture-reader';
import { Packet, type PacketSink } from './packet';
import { RecordSplitter } from './records';

/** The epoch time of the first packet in a file's head. NaN if that is no capture, or shows none. */
export function firstTimeOf(head: Uint8Array): number {
  const Format = captureFormatOf(head);
  let seconds = NaN;
  const sink: PacketSink = {
    packet: new Packet(),
    sinceStart: (epochSeconds) => epochSeconds,
    accept() {
      if (Number.isNaN(seconds)) seconds = sink.packet.seconds;
    },
    flush() {},
  };
  try {
    if (Format) new RecordSplitter(new Format(sink), sink).push(head);
  } catch (error) {
    // Reading the whole file reports it.
    if (!(error instanceof InputError)) throw error;
  }
  return seconds;
}
