import { Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useMemo, useState, type ReactElement } from 'react';
import type { Stored } from '../../shared/api/stored';
import type { Sheet } from '../../shared/devices/sheet';
import type { TermSet } from '../../shared/model/choices';
import { hasOurTerms, sheetInUse } from '../../shared/model/sheet-costs';
import { validate } from '../../shared/questions/calibration';
import { devices } from '../api/documents';
import { READ_ONLY } from '../api/queries';
import { Columns, Panel } from '../components/containers';
import { DropZone } from '../components/drop-zone';
import { ErrorAlert } from '../components/status';
import { StoredPicker } from '../documents/picker';
import { TermsSwitch } from '../fields/terms-switch';
import { attempt } from '../lib/attempt';
import { onlyFile, withRuns } from './runs-file';
import { ValidationPanel } from './validation-panel';

export function CheckTab(): ReactElement {
  const [device, setDevice] = useState<Stored<Sheet> | null>(null);
  const [terms, setTerms] = useState<TermSet>('extended');
  const read = useMutation({ ...READ_ONLY, mutationFn: (files: File[]) => withRuns(onlyFile(files), (runs) => runs) });
  const runs = read.data;
  const checked = useMemo(
    () => device && runs && attempt(() => validate(sheetInUse(device.document, { terms }), runs)),
    [device, runs, terms],
  );
  return (
    <Columns result={checked?.value && <ValidationPanel validation={checked.value} />}>
      <Panel title="Device and runs">
        <Text size="sm">See how well a sheet predicts runs that you measured. The sheet does not change.</Text>
        <StoredPicker label="Device to check" collection={devices} picked={device?.document} onPick={setDevice} />
        {device && hasOurTerms(device.document) && <TermsSwitch terms={terms} onChange={setTerms} />}
        <DropZone
          title="Drop the runs to check it against"
          hint="The same table as for fitting a sheet. It stays in this browser."
          buttonLabel="Choose runs"
          onFiles={read.mutate}
        />
        {runs && (
          <Text size="sm" role="status">
            Read {read.variables?.[0]?.name}.{!device && ' Now choose a device.'}
          </Text>
        )}
        <ErrorAlert error={read.error ?? checked?.error} />
      </Panel>
    </Columns>
  );
}
