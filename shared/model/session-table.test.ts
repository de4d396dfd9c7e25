import { expect, test } from 'vitest';
import { profileOf, sheetOf } from '../../fixtures/testing/documents';
import { predict } from '../explain/predict';
import { bucketsOf } from '../traffic/mix';
import type { Bucket } from '../traffic/profile';
import { TIMEOUTS } from '../traffic/timeouts';

const SESSIONS = 100_000;
const SHEET = {
  ...sheetOf('vendor,model,tcp_sessions_per_s,tcp_packets_per_s,concurrent_sessions', `A,B,1M,10M,${SESSIONS}`),
  timeouts: { ...TIMEOUTS.linux, tcpClosedSeconds: 5 },
};

function flows(transport: string, change: Partial<Bucket>) {
  const profile = profileOf(
    'class,transport,flow_share,packets_per_flow,packet_bytes,duration_s',
    `a,${transport},1,10,500,20`,
  );
  const only = profile.classes[0]!;
  return { ...profile, classes: [{ ...only, typed: null, buckets: [{ ...bucketsOf(only)[0]!, ...change }] }] };
}

const ended = (how: string) => ({ endings: { closed: 0, timedOut: 0, unanswered: 0, open: 0, [how]: 1 } });

test.for([
  ['a closed connection', 20 + 5, flows('tcp', ended('closed'))],
  ['one still open when the capture ended', 20 + 5, flows('tcp', ended('open'))],
  ['one seen to time out', 20 + 432_000, flows('tcp', ended('timedOut'))],
  ['an unanswered SYN', 20 + 120, flows('tcp', ended('unanswered'))],
  ['a short UDP flow', 1 + 30, flows('udp', { durationSeconds: 1 })],
  ['a UDP stream', 20 + 120, flows('udp', {})],
] as const)("by the device's own timeouts, %s is held for %i s", ([, seconds, traffic]) => {
  expect(SESSIONS / predict(SHEET, traffic).capacity.flowsPerSecond).toBeCloseTo(seconds);
});

test("a flood takes its rate times the device's own half-open timeout", () => {
  const { capacity } = predict(SHEET, flows('tcp', {}), { synFloodPerSecond: 500 });
  expect(capacity.flowsPerSecond).toBeCloseTo((SESSIONS - 500 * 120) / 25);
});
