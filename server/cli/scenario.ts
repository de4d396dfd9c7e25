import { parseDocument } from '../../shared/base/schema';
import { scenarioSchema, type Scenario, type ScenarioInput } from '../../shared/model/scenario';
import { namingFlags } from './flag-names';
import type { QuestionOptions } from './scenario-options';

/** Those that the schema holds to more than their parsers do. */
const FLAGS = { demandBitsPerSecond: '--demand', bypass: '--bypass' };

export function scenarioOf(options: QuestionOptions): Scenario {
  const scenario: ScenarioInput = {
    demandBitsPerSecond: options.demand,
    sizeFor: options.sizeFor,
    terms: options.terms,
    targetUtilisation: options.targetUtilisation,
    yearlyGrowth: options.growth,
    firewallRules: options.rules,
    synFloodPerSecond: options.synFlood,
    tlsShare: options.tlsShare,
    ipsecShare: options.ipsecShare,
    instances: options.instances,
    depthBytes: options.depth,
    ipsRules: options.ipsRules,
    bypass: options.bypass,
  };
  return namingFlags(FLAGS, () => parseDocument(scenarioSchema, scenario));
}
