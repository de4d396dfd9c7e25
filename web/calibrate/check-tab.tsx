import { Text } from '@mantine/core';
import { useMemo, type ReactElement } from 'react';
import type { Stored } from '../../shared/api/stored';
import type { Sheet } from '../../shared/devices/sheet';
import type { TermSet } from '../../shared/model/choices';
import { hasOurTerms, sheetInUse } from '../../shared/model/sheet-costs';
import { validate } from '../../shared/questions/calibration';
import { devices } from '../api/documents';
import { Columns, Panel } from '../components/containers';
import { DropZone } from '../components/drop-zone';
import { ErrorAlert } from '../components/status';
import { StoredPicker } from '../documents/picker';
import { TermsSwitch } from '../fields/terms-switch';
import { attempt } from '../lib/attempt';
import { useKeptState } from '../lib/tab-storage';
import { useDroppedRuns } from './runs-file';
import { ValidationPanel } from './validation-panel';

interface Form {
  device: Stored<Sheet> | null;
  terms: TermSet;
}

export function CheckTab(): ReactElement {
  const [{ device, terms }, update] = useKeptState<Form>('calibrate.check', { device: null, terms: 'extended' });
  const { file, error, drop } = useDroppedRuns('calibrate.check.runs');
  const runs = file?.runs;
  const checked = useMemo(
    () => device && runs && attempt(() => validate(sheetInUse(device.document, { terms }), runs)),
    [device, runs, terms],
  );
  return (
    <Columns result={checked?.value && <ValidationPanel validation={checked.value} />}>
      <Panel title="Device and runs">
        <Text size="sm">See how well a sheet predicts runs that you measured. The sheet does not change.</Text>
        <StoredPicker
          label="Device to check"
          collection={devices}
          picked={device?.document}
          onPick={(picked) => update({ device: picked })}
        />
        {device && hasOurTerms(device.document) && (
          <TermsSwitch terms={terms} onChange={(chosen) => update({ terms: chosen })} />
        )}
        <DropZone
          title="Drop the runs to check it against"
          hint="The same table as for fitting a sheet. It stays in this browser."
          buttonLabel="Choose runs"
          onFiles={drop}
        />
        {file && (
          <Text size="sm" role="status">
            Read {file.name}.{!device && ' Now choose a device.'}
          </Text>
        )}
        <ErrorAlert error={error ?? checked?.error} />
      </Panel>
    </Columns>
  );
}
