import { Alert, Button, Stack, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import type { BuiltIn, Pin } from '../../../shared/catalogue/versions';
import type { Sheet } from '../../../shared/devices/sheet';
import { sheetChanges } from '../../../shared/explain/sheet-changes';
import { devices } from '../../api/client';
import { useStored } from '../../api/queries';
import { ChangesTable } from '../../catalogue/changes-table';
import { GoneNote } from './gone-note';

interface NewerVersionProps extends Pin {
  sheet: Sheet;
  onTake: (newest: BuiltIn<Sheet>) => void;
}

/** A plan keeps the version that it was made with, until its user takes another. */
export function NewerVersion({ id, version, sheet, onTake }: NewerVersionProps): ReactElement | null {
  const { data: newest, error } = useStored(devices, id);
  if (error) return <GoneNote error={error} />;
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
