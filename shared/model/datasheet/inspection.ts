/** Inspection costs from one datasheet figure: our Suricata's, scaled until the reference traffic gives the figure back. */
import { ipsCostsSchema, type IpsCosts } from '../../devices/costs';
import { scaleClass } from '../../devices/scale-costs';
import { mixOf } from '../../traffic/mix';
import { REFERENCE_TRAFFIC } from '../../traffic/profile';
import { secondsPerFlowOf } from '../engine';
import shape from '../inspection-shape.json';
import { prenips } from '../prenips';

const SURICATA_COSTS = ipsCostsSchema.parse(shape);
const REFERENCE_MIX = mixOf(REFERENCE_TRAFFIC);
const SURICATA_BITS_PER_SECOND =
  (8 * REFERENCE_MIX.perFlow.frameBytes) / secondsPerFlowOf(prenips(REFERENCE_MIX, SURICATA_COSTS));

/** Unrecognised traffic is priced as the reference traffic is, and so is TLS once it is decrypted. */
export function deriveInspection(bitsPerSecond: number, decrypts: boolean): IpsCosts {
  const likeHttp = decrypts ? ['other', 'tls'] : ['other'];
  const classes = SURICATA_COSTS.classes
    .filter(({ name }) => !likeHttp.includes(name))
    .map((costs) => scaleClass(costs, SURICATA_BITS_PER_SECOND / bitsPerSecond))
    .flatMap((costs) =>
      costs.name === 'http_text' ? [costs, ...likeHttp.map((name) => ({ ...costs, name }))] : costs,
    );
  return { ...SURICATA_COSTS, classes, rules: null };
}
