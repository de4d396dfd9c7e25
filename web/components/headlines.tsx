import { Alert, Group, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import type { Headline } from '../../shared/explain/blocks';
import type { Verdict } from '../../shared/model/prediction';
import { explained } from '../glossary/explain';

const VERDICT_COLOURS: Record<Verdict, string> = { fits: 'green', marginal: 'orange', no: 'red', unknown: 'gray' };

export function Headlines({ headlines }: { headlines: readonly Headline[] }): ReactElement {
  return (
    <Group align="flex-start" aria-live="polite">
      {headlines.map(({ label, figure, remark, isMuted }) => (
        <div key={label} role="group" aria-label={label} style={{ flex: '1 1 180px' }}>
          <Text size="xs" c="dimmed">
            {label}
          </Text>
          <Text fz={30} fw={700} lh={1.2} c={isMuted ? 'dimmed' : 'var(--mantine-color-anchor)'}>
            {figure}
          </Text>
          <Text size="xs">{explained(remark)}</Text>
        </div>
      ))}
    </Group>
  );
}

export function VerdictAlert({ code, label, reason }: { code: Verdict; label: string; reason: string }): ReactElement {
  return (
    <Alert role="group" aria-label="Verdict" color={VERDICT_COLOURS[code]} p="xs">
      <b>{label}.</b> {explained(reason)}
    </Alert>
  );
}
