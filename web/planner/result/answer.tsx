import { Alert, Group, Stack, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import type { Verdict } from '../../../shared/model/prediction';
import type { Report } from '../../../shared/report/report';
import { EvidenceBadge } from '../../components/evidence-badge';
import { Figures } from '../../components/figures';
import { Warnings } from '../../components/warnings';

const VERDICT_COLOURS: Record<Verdict, string> = { fits: 'green', marginal: 'orange', no: 'red', unknown: 'gray' };

interface HeadlineProps {
  label: string;
  figure: string;
  remark: string;
  colour: string;
}

function Headline({ label, figure, remark, colour }: HeadlineProps): ReactElement {
  return (
    <div role="group" aria-label={label} style={{ flex: '1 1 180px' }}>
      <Text size="xs" c="dimmed">
        {label}
      </Text>
      <Text fz={30} fw={700} lh={1.2} c={colour}>
        {figure}
      </Text>
      <Text size="xs">{remark}</Text>
    </div>
  );
}

export function Answer({
  report: { deviceName, evidence, trafficName, summary, warnings, figures, peaks },
}: {
  report: Report;
}): ReactElement {
  const { capacity, range, datasheet, verdict, limit } = summary;
  return (
    <Stack gap="sm">
      <Text size="sm">
        <b>{deviceName}</b> on {trafficName} <EvidenceBadge evidence={evidence} />
      </Text>
      <Group align="flex-start" aria-live="polite">
        <Headline label="Capacity on this traffic" figure={capacity} remark={range} colour="blue.9" />
        {datasheet && (
          <Headline label="Datasheet" figure={datasheet.figure} remark={datasheet.comparison} colour="gray.7" />
        )}
      </Group>
      {!verdict && (
        <Text size="sm" c="dimmed">
          Under Demand, {peaks && 'choose a moment to size for or '}enter your peak rate to see whether it fits.
        </Text>
      )}
      {verdict && (
        <Alert role="group" aria-label="Verdict" color={VERDICT_COLOURS[verdict.code]} p="xs">
          <b>{verdict.label}.</b> {verdict.reason}
        </Alert>
      )}
      <Warnings warnings={warnings} />
      <Figures facts={figures} />
      <Text size="sm">
        <b>Limited by:</b> {limit}
      </Text>
    </Stack>
  );
}
