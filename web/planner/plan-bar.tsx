import { Button, Group, Stack, Text, Title } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useNavigate, useRevalidator } from 'react-router';
import type { Plan } from '../../shared/plans/plan';
import type { Stored } from '../../shared/stored';
import { plans } from '../api/client';
import { ErrorAlert } from '../components/error-alert';
import { keepDraft, type Draft, type Update } from './draft';
import { suggestedName } from './evaluate';
import { TextField } from './fields';

interface PlanBarProps {
  saved: Stored<Plan> | null;
  /** Whether the draft is the saved plan, unchanged. */
  isSaved: boolean;
  draft: Draft;
  /** `null` while the draft has faults. */
  plan: Plan | null;
  update: Update;
  onReset: () => void;
}

export function PlanBar({ saved, isSaved, draft, plan, update, onReset }: PlanBarProps): ReactElement {
  const navigate = useNavigate();
  const { revalidate } = useRevalidator();
  const save = useMutation({
    mutationFn: (valid: Plan) => (saved ? plans.replace(saved, valid) : plans.create(valid)),
    async onSuccess({ id }) {
      await (saved ? revalidate() : navigate(`/plans/${id}`));
      if (!saved) keepDraft(null, null);
    },
  });
  const state = isSaved ? 'Saved. This page’s address opens it.' : 'This plan has unsaved changes.';

  return (
    <Stack gap="xs" mb="md">
      <Group justify="space-between" gap="xs" align="flex-start">
        <div>
          <Title order={1} size="h3">
            Will it carry my traffic?
          </Title>
          <Text size="sm" c="dimmed" role="status">
            {saved ? state : 'Change the traffic, the device or the demand, and the result follows.'}
          </Text>
        </div>
        <Group gap="xs" align="flex-start" flex="0 1 640px">
          <TextField
            path="name"
            aria-label="Plan name"
            placeholder={suggestedName(draft)}
            flex="1 1 220px"
            value={draft.name}
            onChange={(name) => update(() => ({ name }))}
          />
          <Button disabled={!plan || isSaved} loading={save.isPending} onClick={() => plan && save.mutate(plan)}>
            Save plan
          </Button>
          <Button variant="default" disabled={isSaved} onClick={onReset}>
            {saved ? 'Discard changes' : 'Start over'}
          </Button>
        </Group>
      </Group>
      <ErrorAlert error={save.error} />
    </Stack>
  );
}
