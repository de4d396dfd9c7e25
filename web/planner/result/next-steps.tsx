import { Group, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { inspectionClaim } from '../../../shared/devices/claims';
import { tuningFacts } from '../../../shared/explain/conditions';
import type { Plan } from '../../../shared/plans/plan';
import { PartLink } from '../part-link';

/** The settings are entered in another view, and would otherwise move this result unseen. */
export function TunedNote({ plan }: { plan: Plan }): ReactElement | null {
  const facts = tuningFacts(plan.scenario);
  if (facts.length === 0) return null;
  return (
    <Text size="sm">
      <b>Tuned.</b> {facts.map(([label, value]) => `${label}: ${value}. `)}
      <PartLink name="tuning">Change the tuning</PartLink>
    </Text>
  );
}

/** For a device that may not fit. */
export function NextSteps({ plan: { device } }: { plan: Plan }): ReactElement {
  const inspects = device.ips !== null || (device.firewall === null && inspectionClaim(device) !== null);
  return (
    <Group gap="md" role="group" aria-label="Next steps">
      {inspects && <PartLink name="tuning">See what would make it fit</PartLink>}
      {inspects && <PartLink name="cluster">Size a cluster of these</PartLink>}
      <PartLink name="compare">Find a device that fits</PartLink>
    </Group>
  );
}
