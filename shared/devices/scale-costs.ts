/** The same costs on a faster or slower box. What was measured elsewhere is only derived here. */
import { weakestOrigin } from '../base/schema';
import type { ClassCosts, Figure, FirewallCosts } from './costs';

function times({ value, origin, note }: Figure, factor: number): Figure {
  return { value: value * factor, origin: weakestOrigin('derived', origin), note };
}

function scalerBy(factor: number): (figure: Figure | null) => Figure | null {
  return (figure) => figure && times(figure, factor);
}

export function scaleClass(costs: ClassCosts, factor: number): ClassCosts {
  const scaled = scalerBy(factor);
  return {
    ...costs,
    controlSeconds: scaled(costs.controlSeconds),
    dataSeconds: times(costs.dataSeconds, factor),
    perFlowSeconds: scaled(costs.perFlowSeconds),
    perByteSeconds: scaled(costs.perByteSeconds),
    perRescannedByteSeconds: scaled(costs.perRescannedByteSeconds),
    depthSteps: costs.depthSteps.map((step) => ({
      ...step,
      perPacketSeconds: scaled(step.perPacketSeconds),
      perByteSeconds: scaled(step.perByteSeconds),
    })),
  };
}

export function scaleFirewall(costs: FirewallCosts, factor: number): FirewallCosts {
  const scaled = scalerBy(factor);
  return {
    tcpFirstSeconds: scaled(costs.tcpFirstSeconds),
    tcpSubsequentSeconds: scaled(costs.tcpSubsequentSeconds),
    udpFirstSeconds: scaled(costs.udpFirstSeconds),
    udpSubsequentSeconds: scaled(costs.udpSubsequentSeconds),
    perRuleSeconds: scaled(costs.perRuleSeconds),
    rulePoints: costs.rulePoints.map((point) => ({
      ...point,
      sessionsPerSecond: point.sessionsPerSecond / factor,
      origin: weakestOrigin('derived', point.origin),
    })),
  };
}
