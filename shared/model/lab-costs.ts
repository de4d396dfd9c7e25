/**
 * How a lab report's costs price a mix (ours). The report tested HTTP and HTTPS only, so its costs are blind to class: the
 * decrypted share pays those of HTTPS, and the rest those of HTTP.
 */
import { compact, sumBy } from '../base/collections';
import type { ClassCosts } from '../devices/costs';
import { classKey, isTlsOrQuic } from '../traffic/classes';
import { shareOf, type Mix, type MixClass } from '../traffic/mix';
import type { TrafficClass } from '../traffic/profile';
import { DEFAULT_ACKS_PER_DATA_PACKET, LAB_REQUEST_BYTES } from '../traffic/typed-flow';
import type { ClassMatch } from './class-fallback';

/** The share of a class's flows that is decrypted. */
export type Decryption = (traffic: TrafficClass) => number;

export const NO_DECRYPTION: Decryption = () => 0;

/** A decrypted share is made up of TLS and QUIC first, then of other TCP, and then of the rest. */
function turnOf({ name, transport }: TrafficClass): number {
  if (isTlsOrQuic(name)) return 0;
  return transport === 'tcp' ? 1 : 2;
}

/** Less of a class than this is rounding. */
const LEAST_SHARE = 1e-9;

export function decryptionOf(
  mix: Mix,
  services: readonly { kind: string; share: number }[],
  { tlsShare }: { tlsShare: number | null },
): Decryption {
  const share = services.find(({ kind }) => kind === 'tls')?.share;
  if (!share) return NO_DECRYPTION;
  // A stated share is of the whole recording, so the same flows are decrypted at each of its moments.
  const whole = tlsShare === null ? mix : (mix.whole ?? mix);
  const bitsIn = (isCounted: (turn: number) => boolean): number =>
    sumBy(whole.classes, (own) => (isCounted(turnOf(own.definition)) ? shareOf(own, whole, 'bytes') : 0));
  return (traffic) => {
    const own = turnOf(traffic);
    const left = share - bitsIn((turn) => turn < own);
    const part = left / bitsIn((turn) => turn === own);
    return left < LEAST_SHARE ? 0 : part > 1 - LEAST_SHARE ? 1 : part;
  };
}

/** The cost of a transaction includes its request. A flow whose packets were counted pays for that packet already. */
function withoutRequests(costs: ClassCosts): ClassCosts {
  const { controlSeconds, dataSeconds, perByteSeconds, labTest } = costs;
  const request =
    dataSeconds.value +
    DEFAULT_ACKS_PER_DATA_PACKET * (controlSeconds?.value ?? 0) +
    LAB_REQUEST_BYTES * (perByteSeconds?.value ?? 0);
  const only = labTest?.onlyTransactions;
  const field = only ? 'perFlowSeconds' : 'perTransactionSeconds';
  const cost = costs[field];
  return labTest && cost
    ? { ...costs, [field]: { ...cost, value: Math.max(0, cost.value - (only ?? 1) * request) } }
    : costs;
}

function countsRequests({ definition, buckets }: MixClass): boolean {
  return definition.transport === 'tcp' && !buckets.some(({ assumed }) => assumed.includes('frameBytes'));
}

/**
 * Results with one number of transactions do not tell a connection's cost from a transaction's. It may all be either,
 * so both readings are candidates.
 */
function readingsOf(costs: ClassCosts): ClassCosts[] {
  const { labTest, perFlowSeconds } = costs;
  if (!labTest?.onlyTransactions || !perFlowSeconds) return [costs];
  const value = perFlowSeconds.value / labTest.onlyTransactions;
  return [costs, { ...costs, perFlowSeconds: null, perTransactionSeconds: { ...perFlowSeconds, value } }];
}

/** The last resort stands for costs that can only be too high, which makes the capacity a lower bound. */
function stepOf({ labTest }: ClassCosts, { definition, buckets }: MixClass, isDecrypted: boolean): ClassMatch['step'] {
  if (!labTest) return 'own';
  const only = labTest.onlyTransactions;
  const hasOtherTransactions = only && buckets.some(({ transactions = 1 }) => transactions !== only);
  if (hasOtherTransactions || (labTest.isDecrypted && !isDecrypted)) return 'last-resort';
  const isWeb = isTlsOrQuic(definition.name) ? isDecrypted : classKey(definition.name).startsWith('http');
  return isWeb && definition.transport === 'tcp' ? 'own' : 'other';
}

export function labMatcher(priced: readonly ClassCosts[], decryption: Decryption): (own: MixClass) => ClassMatch[] {
  const http = priced.find(({ labTest }) => labTest && !labTest.isDecrypted);
  const https = priced.find(({ labTest }) => labTest?.isDecrypted);
  return (mixClass) => {
    const match = (share: number, isDecrypted: boolean, given: (ClassCosts | undefined)[]): ClassMatch[] => {
      const classes = compact(given).flatMap((costs) =>
        readingsOf(countsRequests(mixClass) ? withoutRequests(costs) : costs),
      );
      return share > 0 && classes[0] ? [{ share, classes, step: stepOf(classes[0], mixClass, isDecrypted) }] : [];
    };
    // Someone may have added the costs of a class that they measured themselves.
    const added = priced.find(({ name, labTest }) => !labTest && classKey(name) === classKey(mixClass.definition.name));
    const share = https ? decryption(mixClass.definition) : 0;
    // DNS and the like have no handshake, even where a stated share reaches them.
    const decrypted =
      http && https && turnOf(mixClass.definition) === 2
        ? { ...https, perFlowSeconds: http.perFlowSeconds, perTransactionSeconds: http.perTransactionSeconds }
        : https;
    // HTTP is a candidate for decrypted flows too, so that noise in the fit cannot make decryption a gain.
    return [...match(1 - share, false, [added ?? http ?? https]), ...match(share, true, [decrypted, added ?? http])];
  };
}
