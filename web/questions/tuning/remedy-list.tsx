import { Badge, Button, Group, Paper, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { Link } from 'react-router';
import type { IpsSettings } from '../../../shared/model/tuning/tuning';
import { gainOf, outcomeOf, REMEDIES_TITLE } from '../../../shared/questions/tuning/answer';
import type { Remedy } from '../../../shared/questions/tuning/schema';
import { RowButton } from '../../components/row-button';
import { Section } from '../../components/section';

type Apply = (settings: IpsSettings) => void;

function RemedyCard({ remedy, onApply }: { remedy: Remedy; onApply: Apply }): ReactElement {
  const { action, settings, suffices, cost } = remedy;
  return (
    <Paper withBorder p="xs" role="group" aria-label={action}>
      <Group justify="space-between" gap="xs" mb={2}>
        <Text size="sm" fw={600} flex="1 1 200px">
          {action}
        </Text>
        <Badge color={suffices ? 'green' : 'gray'} variant="light" c="bright" tt="none">
          {outcomeOf(remedy)}
        </Badge>
        {settings ? (
          <RowButton action="Apply" name={action} onClick={() => onApply(settings)} />
        ) : (
          <Button component={Link} to={{ search: '?view=cluster' }} variant="default" size="compact-xs">
            Size the cluster
          </Button>
        )}
      </Group>
      <Text size="xs">
        <b>Gain:</b> {gainOf(remedy)}
      </Text>
      <Text size="xs">
        <b>Cost:</b> {cost}
      </Text>
    </Paper>
  );
}

export function RemedyList({ remedies, onApply }: { remedies: readonly Remedy[]; onApply: Apply }): ReactElement {
  return (
    <Section title={REMEDIES_TITLE}>
      <Text size="xs" c="dimmed">
        Each change by itself, those that cost no security first. Apply one, and the list shows what is still needed.
      </Text>
      {remedies.map((remedy) => (
        <RemedyCard key={remedy.kind} remedy={remedy} onApply={onApply} />
      ))}
    </Section>
  );
}
