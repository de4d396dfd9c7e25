import { Anchor, NativeSelect } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { InputError } from '../../../shared/base/errors';
import { ENVELOPE_TEMPLATE, readEnvelopeFile } from '../../../shared/questions/sensor/read-envelopes';
import type { Envelope } from '../../../shared/questions/sensor/schema';
import { READ_ONLY } from '../../api/queries';
import { DropZone } from '../../components/drop-zone';
import { ErrorAlert } from '../../components/error-alert';
import { download } from '../../download';
import { readFile } from '../../read-file';

async function envelopesIn([file, second]: File[]): Promise<Envelope[]> {
  if (!file || second) throw new InputError('Choose one file. It may hold several sensors.');
  return readFile(file, readEnvelopeFile);
}

function downloadTemplate(): void {
  download(new Blob([ENVELOPE_TEMPLATE], { type: 'text/csv' }), 'sensor-envelope-template.csv');
}

interface EnvelopeUploadProps {
  envelope: Envelope | null;
  onRead: (envelope: Envelope | null) => void;
}

export function EnvelopeUpload({ envelope, onRead }: EnvelopeUploadProps): ReactElement {
  const upload = useMutation({ ...READ_ONLY, mutationFn: envelopesIn, onSuccess: ([first]) => onRead(first ?? null) });
  const envelopes = upload.data ?? [];
  return (
    <>
      <DropZone
        title="Drop your own sensor’s measurements here"
        hint="XLSX or CSV: the most rules without loss at each payload size, on a full link. They are kept in this plan."
        buttonLabel="Choose measurements"
        pasteLabel="Or paste the measurements"
        onFiles={upload.mutate}
      />
      <ErrorAlert error={upload.error} />
      {envelope && envelopes.length > 1 && (
        <NativeSelect
          label="Sensor from the file"
          size="xs"
          data={envelopes.map(({ model }) => model)}
          value={envelope.model}
          onChange={({ target }) => onRead(envelopes[target.selectedIndex] ?? null)}
        />
      )}
      <Anchor component="button" type="button" size="xs" underline="always" ta="left" onClick={downloadTemplate}>
        Download a template
      </Anchor>
    </>
  );
}
