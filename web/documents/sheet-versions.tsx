/** Shows what changed between versions of a cost sheet, and tells a plan that its sheet has changed, gone or been succeeded. */
import { Alert, Button, Stack, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { MAX_PAGE_SIZE, type DeviceEntry } from '../../shared/api/stored';
import { successorOf } from '../../shared/catalogue/same-device';
import type { BuiltIn, Pin } from '../../shared/catalogue/versions';
import type { Sheet } from '../../shared/devices/sheet';
import { table } from '../../shared/explain/blocks';
import { sheetChanges, type Change } from '../../shared/explain/sheet-changes';
import { devices } from '../api/documents';
import { useDevices, useSession, useStored } from '../api/queries';
import { hasStatus } from '../api/transport';
import { DataTable } from '../components/tables';

export function ChangesTable({ title, changes }: { title: string; changes: readonly Change[] }): ReactElement {
  const rows = changes.map(({ label, from, to }) => [label, from, to]);
  return <DataTable table={table(title, ['Changed', 'From', 'To'], rows)} />;
}

/** For a plan whose sheet the server no longer has. */
export function GoneNote(): ReactElement {
  const { isAnonymous } = useSession();
  return (
    <Alert role="note" color="yellow" p="xs">
      This plan keeps its own copy of the sheet. The original has been withdrawn or deleted, or is not yours to see.
      {isAnonymous && ' Sign in if it is yours.'}
    </Alert>
  );
}

interface NewerVersionProps extends Pin {
  sheet: Sheet;
  onTake: (newest: BuiltIn<Sheet>) => void;
}

/** Offers the newest version. A plan keeps the one that it was made with until its user accepts. */
export function NewerVersion({ id, version, sheet, onTake }: NewerVersionProps): ReactElement | null {
  const { data: newest, error } = useStored(devices, id);
  if (error) return hasStatus(error, 404) ? <GoneNote /> : null;
  if (!newest || newest.version <= version) return null;
  return (
    <Alert role="group" aria-label="Newer version" color="blue" p="xs">
      <Stack gap="xs" align="flex-start">
        <Text size="sm">
          This plan uses version {version} of the sheet. The catalogue now has version {newest.version}.
        </Text>
        <ChangesTable title="What the newer version changes" changes={sheetChanges(sheet, newest.document)} />
        <Button size="xs" onClick={() => onTake(newest)}>
          Use version {newest.version}
        </Button>
      </Stack>
    </Alert>
  );
}

interface SuccessorProps {
  entry: DeviceEntry & { document: Sheet };
  onTake: (successor: BuiltIn<Sheet>) => void;
}

/** Offers a newer firmware's sheet, or the vendor's own in place of our copy. Each is a sheet apart, and not a version. */
export function Successor({ entry, onTake }: SuccessorProps): ReactElement | null {
  const saved = useDevices({ vendor: entry.vendor, builtIn: false, withdrawn: false, limit: MAX_PAGE_SIZE });
  const { data: successor } = useStored(devices, successorOf(entry, saved.data?.items ?? [])?.id);
  if (!successor) return null;
  return (
    <Alert role="group" aria-label="Newer sheet" color="blue" p="xs">
      <Stack gap="xs" align="flex-start">
        <Text size="sm">
          {entry.builtIn
            ? `This is our copy of the datasheet. ${successor.vendor} has published a sheet of its own.`
            : `This sheet is for firmware ${entry.firmware}. There is one for ${successor.firmware}.`}
        </Text>
        <ChangesTable title="What that sheet changes" changes={sheetChanges(entry.document, successor.document)} />
        <Button size="xs" onClick={() => onTake(successor)}>
          {entry.builtIn ? 'Use the vendor’s sheet' : 'Use the newer firmware’s sheet'}
        </Button>
      </Stack>
    </Alert>
  );
}
