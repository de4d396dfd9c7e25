import { Anchor, Button, Group, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { Link } from 'react-router';
import { deviceName, EVIDENCE_LABELS } from '../../../shared/devices/sheet';
import { hasOurTerms } from '../../../shared/model/published';
import { MAX_PAGE_SIZE } from '../../../shared/stored';
import { devices } from '../../api/client';
import { READ_ONLY, useList } from '../../api/queries';
import { EvidenceBadge } from '../../components/evidence-badge';
import { onDemand } from '../../components/on-demand';
import { Panel } from '../../components/panel';
import { SheetUpload } from '../../components/sheet-upload';
import { TermsSwitch } from '../../components/terms-switch';
import { withDevice, type Draft, type Update } from '../draft';
import { useHasFaultUnder } from '../fields';
import { Picker } from '../picker';
import { SaveButtons } from '../save-buttons';
import { BLANK_SHEET } from './blanks';

const DeviceForm = onDemand(async () => (await import('./device-form')).DeviceForm);
const NewerVersion = onDemand(async () => (await import('./newer-version')).NewerVersion);

export function DevicePanel({ draft, update }: { draft: Draft; update: Update }): ReactElement {
  const { device, deviceFrom } = draft;
  const catalogue = useList(devices, { limit: MAX_PAGE_SIZE });
  const entries = catalogue.data?.items ?? [];
  const newest = entries.find(({ id }) => id === deviceFrom?.id);
  const hasFaults = useHasFaultUnder('device');
  const [isEditing, setIsEditing] = useState(hasFaults);
  /** Counts the devices shown, so that each starts with a form of its own. */
  const [formKey, setFormKey] = useState(0);
  const show = (next: Pick<Draft, 'device' | 'deviceFrom'>): void => {
    setFormKey((key) => key + 1);
    update(() => next);
  };
  const pick = useMutation({ ...READ_ONLY, mutationFn: devices.get, onSuccess: (entry) => show(withDevice(entry)) });

  const actions = (
    <>
      <Button
        variant="default"
        size="xs"
        aria-expanded={isEditing}
        disabled={hasFaults}
        onClick={() => setIsEditing(!isEditing)}
      >
        {isEditing ? 'Hide figures' : 'Edit figures'}
      </Button>
      <Button
        variant="default"
        size="xs"
        onClick={() => {
          setIsEditing(true);
          show({ device: BLANK_SHEET, deviceFrom: null });
        }}
      >
        New device
      </Button>
    </>
  );

  return (
    <Panel title="2. Device" actions={actions}>
      <Group>
        <Picker
          label="Firewall or IPS"
          choices={entries.map((entry) => ({ ...entry, group: EVIDENCE_LABELS[entry.evidence] }))}
          pickedId={deviceFrom?.id}
          onPick={pick.mutate}
          error={pick.error ?? catalogue.error}
        />
      </Group>
      {deviceFrom && newest && newest.version > deviceFrom.version && (
        <NewerVersion
          id={deviceFrom.id}
          version={deviceFrom.version}
          sheet={device}
          onTake={(entry) => show(withDevice(entry))}
        />
      )}
      {isEditing ? (
        <>
          <DeviceForm key={formKey} sheet={device} onChange={(changed) => update(() => ({ device: changed }))} />
          <SaveButtons
            collection={devices}
            path="device"
            document={device}
            from={deviceFrom}
            entries={entries}
            onSaved={(pin) => update(() => ({ deviceFrom: pin }))}
            onOpen={pick.mutate}
          />
        </>
      ) : (
        <Text size="xs" c="dimmed">
          <EvidenceBadge evidence={device.evidence} /> {deviceName(device)}. {device.source}{' '}
          {deviceFrom && newest && (
            <Anchor component={Link} to={`/devices/${deviceFrom.id}@${deviceFrom.version}`} underline="always" inherit>
              Its page
            </Anchor>
          )}
        </Text>
      )}
      {hasOurTerms(device) && (
        <TermsSwitch
          terms={draft.scenario.terms}
          onChange={(terms) => update(({ scenario }) => ({ scenario: { ...scenario, terms } }))}
        />
      )}
      <SheetUpload
        onAdded={({ id }) => pick.mutate(id)}
        onRead={(sheet) => show({ device: sheet, deviceFrom: null })}
      />
    </Panel>
  );
}
