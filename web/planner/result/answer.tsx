import { Anchor, Stack, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import type { Report } from '../../../shared/explain/report';
import type { Plan } from '../../../shared/plans/plan';
import { EvidenceBadge } from '../../components/evidence-badge';
import { Figures } from '../../components/figures';
import { Headlines, VerdictAlert } from '../../components/headlines';
import { Warnings } from '../../components/warnings';
import { explained } from '../../glossary/explain';
import { PEAK_RATE_ID } from '../scenario-field';
import { NextSteps, TunedNote } from './next-steps';

export function Answer({
  report: { deviceName, evidence, trafficName, summary, warnings, figures, peaks },
  plan,
}: {
  report: Report;
  plan: Plan | null;
}): ReactElement {
  const { headlines, verdict, growth, limit } = summary;
  return (
    <Stack gap="sm">
      <Text size="sm">
        <b>{deviceName}</b> on {explained(trafficName)} <EvidenceBadge evidence={evidence} />
      </Text>
      {plan && <TunedNote plan={plan} />}
      <Headlines headlines={headlines} />
      {!verdict && (
        <Text size="sm" c="dimmed">
          Under Demand, {peaks && 'choose a moment to size for or '}
          <Anchor href={`#${PEAK_RATE_ID}`} underline="always" inherit>
            enter your peak rate
          </Anchor>{' '}
          to see whether it fits.
        </Text>
      )}
      {verdict && <VerdictAlert {...verdict} />}
      {plan && verdict && verdict.code !== 'fits' && <NextSteps plan={plan} />}
      {growth && (
        <Text size="sm">
          <b>With growth:</b> {growth}
        </Text>
      )}
      <Warnings warnings={warnings} />
      <Figures facts={figures} />
      <Text size="sm">
        <b>Limited by:</b> {explained(limit)}
      </Text>
    </Stack>
  );
}
