/** Which of a scenario's settings each box of a chain has to bear (ours). */
import type { Sheet } from '../../devices/sheet';
import { priced } from '../../model/datasheet/derive';
import type { Scenario } from '../../model/scenario';
import { serviceRate, type ServiceKind } from '../../model/services';
import type { StageName } from './result';

export interface Box {
  stage: StageName;
  sheet: Sheet;
  share: number;
  floodShare: number;
}

type Test = (box: Box) => boolean;

const isFirewall: Test = ({ sheet }) => priced(sheet).firewall !== null;
const isIps: Test = ({ sheet }) => priced(sheet).ips !== null;
const isPlans: Test = ({ stage }) => stage === 'device';

/** Whether this box passes the first of the tests that any box passes. */
function bears(box: Box, boxes: readonly Box[], ...tests: Test[]): boolean {
  return tests.find((test) => boxes.some(test))?.(box) ?? false;
}

const UNTUNED = { instances: null, depthBytes: null, ipsRules: null, bypass: [] } satisfies Partial<Scenario>;

/** A setting that neither box has a figure for stays with the plan's device, whose prediction then says so. */
export function stageScenario(scenario: Scenario, box: Box, boxes: readonly Box[]): Scenario {
  const serviceShare = (kind: ServiceKind): number | null => {
    const hasItOn: Test = ({ sheet }) => sheet.features.includes(kind);
    const hasRate: Test = ({ sheet }) => serviceRate(sheet, kind) !== null;
    return bears(box, boxes, hasItOn, hasRate, isPlans) ? scenario[`${kind}Share`] : null;
  };
  // Tuning is of one engine. Lent to a second, it would raise a capacity that nobody has tuned.
  const isTuned = bears(box, boxes, (other) => isPlans(other) && isIps(other), isIps, isPlans);
  return {
    ...scenario,
    ...(isTuned ? {} : UNTUNED),
    firewallRules: bears(box, boxes, isFirewall, isPlans) ? scenario.firewallRules : null,
    synFloodPerSecond: (scenario.synFloodPerSecond ?? 0) * box.floodShare || null,
    tlsShare: serviceShare('tls'),
    ipsecShare: serviceShare('ipsec'),
  };
}
