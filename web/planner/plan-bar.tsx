import { Button, Group, Stack, Text, Title } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { startTransition, useState, type ReactElement } from 'react';
import { useLocation, useNavigate, useRevalidator, useSearchParams } from 'react-router';
import type { Stored } from '../../shared/api/stored';
import { dated, type Plan } from '../../shared/plans/plan';
import { useSession } from '../accounts/session';
import { plans } from '../api/client';
import { saveCopy } from '../api/copies';
import { hasStatus } from '../api/transport';
import { ActionButton } from '../components/action-button';
import { ErrorAlert } from '../components/error-alert';
import { onDemand } from '../components/on-demand';
import { downloadDocument } from '../download';
import { TextField } from '../fields/fields';
import { offerUndo } from '../undo/offer';
import { baseOf, noteBase, useBaseVersion } from './base-version';
import { keepDraft, type Draft, type Restart, type Update } from './draft';
import { suggestedName } from './evaluate';
import { usePlanImport } from './import-plan';
import { COPY_OF } from './loaders';
import { useView } from './views';

const ConflictDialog = onDemand(async () => (await import('./conflict-dialog')).ConflictDialog);
const ShareDialog = onDemand(async () => (await import('../library/share-dialog')).ShareDialog);

/** The first save leads to the plan's own address, where the focus stays on the button. */
const JUST_SAVED = 'just saved';

interface PlanBarProps {
  saved: Stored<Plan> | null;
  /** Whether the draft is the saved plan, unchanged. */
  isSaved: boolean;
  draft: Draft;
  /** `null` while the draft has faults. */
  plan: Plan | null;
  update: Update;
  onRestart: Restart;
}

function savedStatus({ shared }: Stored<Plan>, isSaved: boolean, hasAccounts: boolean): string {
  if (!isSaved) return 'This plan has unsaved changes.';
  if (!hasAccounts) return 'Saved. This page’s address opens it.';
  return shared ? 'Saved, and shared by a link.' : 'Saved. It is private unless you share it.';
}

function unsavedStatus(copyOf: string | null): string {
  const noun = ['plan', 'profile', 'device'].find((known) => known === copyOf);
  return noun
    ? `This is your own copy of a shared ${noun}. Changing it does not change the original.`
    : 'Give your traffic, a device and your peak rate. The result follows as you type.';
}

export function PlanBar({ saved, isSaved, draft, plan, update, onRestart }: PlanBarProps): ReactElement {
  const navigate = useNavigate();
  const { revalidate } = useRevalidator();
  const [search, setSearch] = useSearchParams();
  const view = useView();
  const { state } = useLocation();
  const { accounts } = useSession();
  const [isSharing, setIsSharing] = useState(false);
  useBaseVersion(saved, isSaved);
  const save = useMutation({
    mutationFn: (valid: Plan) => (saved ? plans.replace(baseOf(saved), valid) : plans.create(valid)),
    async onSuccess(entry) {
      noteBase(entry);
      await (saved
        ? revalidate()
        : navigate(`/plans/${entry.id}${view ? `?view=${view}` : ''}`, { state: JUST_SAVED }));
      if (!saved) keepDraft(null, null);
    },
  });
  const isConflict = saved !== null && hasStatus(save.error, 409);

  const moveToCopy = async (originalId: string, changed: Plan): Promise<void> => {
    await navigate(`/plans/${(await saveCopy(plans, originalId, changed)).id}`);
    keepDraft(originalId, null);
  };
  const loadNewer = async (): Promise<void> => {
    await revalidate();
    // The router hands over the newer plan in a transition, and the reset must not overtake it.
    startTransition(() => onRestart(null));
  };
  const stopSharing = (): void => {
    setIsSharing(false);
    void revalidate();
  };
  const replaceDraft = (next: Draft | null, message: string): void => {
    const base = saved && baseOf(saved);
    onRestart(next);
    if (search.has(COPY_OF)) setSearch({}, { replace: true });
    offerUndo({
      message,
      undo() {
        if (base) noteBase(base);
        onRestart(draft);
      },
    });
  };
  const reset = (): void => replaceDraft(null, saved ? 'Discarded your changes.' : 'Started over.');
  const importer = usePlanImport((read) => replaceDraft(read, `Imported ${read.name}. It is not saved yet.`));
  const status = saved ? savedStatus(saved, isSaved, accounts) : unsavedStatus(search.get(COPY_OF));

  return (
    <Stack gap="xs" mb="md">
      <Group justify="space-between" gap="xs" align="flex-start">
        <div>
          <Title order={1} size="h3">
            Will it carry my traffic?
          </Title>
          <Text size="sm" c="dimmed" role="status">
            {status}
          </Text>
        </div>
        <Group gap="xs" align="flex-start" flex="0 1 760px">
          <TextField
            path="name"
            aria-label="Plan name"
            placeholder={suggestedName(draft)}
            flex="1 1 220px"
            value={draft.name}
            onChange={(name) => update(() => ({ name }))}
          />
          <ActionButton
            autoFocus={state === JUST_SAVED}
            disabled={!plan || isSaved}
            loading={save.isPending}
            onClick={() => plan && save.mutate(plan)}
          >
            Save plan
          </ActionButton>
          {saved && accounts && (
            <Button variant="default" onClick={() => setIsSharing(true)}>
              Share
            </Button>
          )}
          <Button
            variant="default"
            disabled={!plan}
            aria-label="Export the plan"
            onClick={() => plan && downloadDocument(dated(plan), plan.name)}
          >
            Export
          </Button>
          {!saved && importer.button}
          <Button variant="default" disabled={isSaved} onClick={reset}>
            {saved ? 'Discard changes' : 'Start over'}
          </Button>
        </Group>
      </Group>
      <ErrorAlert error={isConflict ? null : (save.error ?? importer.error)} />
      {saved && isSharing && <ShareDialog noun="plan" item={saved} onClose={stopSharing} />}
      {saved && plan && isConflict && (
        <ConflictDialog
          noun="plan"
          saveCopy={() => moveToCopy(saved.id, plan)}
          loadNewer={loadNewer}
          onClose={save.reset}
        />
      )}
    </Stack>
  );
}
