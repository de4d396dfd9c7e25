import { Checkbox, Divider, NativeSelect, SimpleGrid, Stack, Text } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { originSchema, type Origin } from '../../../shared/base/schema';
import { INSPECTIONS } from '../../../shared/devices/claims';
import { FEATURES, type Sheet } from '../../../shared/devices/sheet';
import { useFault } from '../../fields/faults';
import { TextField } from '../../fields/fields';
import { BIT_RATE, COUNT } from '../../fields/notations';
import { explained } from '../../glossary/explain';
import { editedSource } from '../draft';
import { BLANK_FIREWALL, BLANK_IPS } from './blanks';
import { DatasheetForm } from './datasheet-form';
import { DetailsForm } from './details-form';
import { FigureField, TypedOriginContext, withTypedOrigin } from './figure-field';
import { FirewallForm } from './firewall-form';
import { IpsForm } from './ips-form';

const ORIGIN_CHOICES: { value: Origin; label: string }[] = [
  { value: 'assumed', label: 'Assumed' },
  { value: 'derived', label: 'Derived' },
  { value: 'measured', label: 'Measured' },
];

const CEILINGS = [
  { field: 'portBitsPerSecond', label: 'Port rate, in total', notation: BIT_RATE },
  { field: 'concurrentSessions', label: 'Session table size', notation: COUNT },
  { field: 'singleFlowBitsPerSecond', label: 'One flow at most', notation: BIT_RATE },
] as const;

const IDENTITY = [
  { field: 'vendor', label: 'Vendor', whenEmpty: '' },
  { field: 'model', label: 'Model', whenEmpty: '' },
  { field: 'configuration', label: 'Configuration', whenEmpty: null },
  { field: 'firmware', label: 'Firmware', whenEmpty: null },
] as const;

/** Whoever measured the original does not answer for a changed sheet, and its measured error no longer holds. */
function asUsersOwn(sheet: Sheet): Sheet {
  const source = sheet.evidence === 'user' ? sheet.source : editedSource(sheet.source);
  return { ...sheet, evidence: 'user', source, accuracy: null, publishedFit: null };
}

export function DeviceForm({ sheet, onChange }: { sheet: Sheet; onChange: (sheet: Sheet) => void }): ReactElement {
  const [origin, setOrigin] = useState<Origin>('assumed');
  // What an engine held when it was switched off, so that switching it on again loses nothing.
  const [setAside, setSetAside] = useState({ firewall: BLANK_FIREWALL, ips: BLANK_IPS });
  const fault = useFault('device.firewall');
  const edit = (change: Partial<Sheet>): void => onChange({ ...asUsersOwn(sheet), ...change });
  const toggle = (engine: 'firewall' | 'ips', isOn: boolean): void => {
    if (!isOn) setSetAside({ ...setAside, [engine]: sheet[engine] });
    const engines = { firewall: sheet.firewall, ips: sheet.ips, [engine]: isOn ? setAside[engine] : null };
    const features = new Set(sheet.features);
    if (engine === 'ips') for (const inspection of INSPECTIONS) features.delete(inspection);
    if (engine === 'ips' && isOn) features.add('ips');
    // A device that is known only from its datasheet is a firewall too.
    if (engines.firewall || !engines.ips) features.add('firewall');
    else features.delete('firewall');
    edit({ ...engines, features: FEATURES.filter((feature) => features.has(feature)) });
  };
  const chooseOrigin = (chosen: Origin): void => {
    const { firewall, ips, ceilings } = sheet;
    setOrigin(chosen);
    onChange({
      ...sheet,
      firewall: firewall && withTypedOrigin(firewall, chosen),
      ips: ips && { ...ips, classes: ips.classes.map((costs) => withTypedOrigin(costs, chosen)) },
      ceilings: withTypedOrigin(ceilings, chosen),
    });
  };

  return (
    <TypedOriginContext value={origin}>
      <Stack gap="sm">
        <SimpleGrid cols={{ base: 2, sm: 4 }} spacing="xs">
          {IDENTITY.map(({ field, label, whenEmpty }) => (
            <TextField
              key={field}
              path={`device.${field}`}
              label={label}
              size="xs"
              placeholder={whenEmpty === null ? 'optional' : undefined}
              value={sheet[field]}
              onChange={(text) => edit({ [field]: text === '' ? whenEmpty : text })}
            />
          ))}
        </SimpleGrid>
        <SimpleGrid cols={2} spacing="xs">
          <NativeSelect
            label="Figures that I type are"
            size="xs"
            data={ORIGIN_CHOICES}
            value={origin}
            onChange={({ target }) => chooseOrigin(originSchema.parse(target.value))}
          />
          <TextField
            path="device.source"
            label="Source"
            size="xs"
            placeholder="optional"
            value={sheet.source}
            onChange={(text) => edit({ source: text === '' ? null : text })}
          />
        </SimpleGrid>
        <Divider />
        <Checkbox
          label="Give firewall costs per packet"
          description="Without costs per packet, the device is predicted from its datasheet’s figures, below."
          error={sheet.firewall ? fault : fault && 'Give these, IPS costs, or a figure from the datasheet.'}
          checked={sheet.firewall !== null}
          onChange={({ target }) => toggle('firewall', target.checked)}
        />
        {sheet.firewall && <FirewallForm costs={sheet.firewall} onChange={(firewall) => edit({ firewall })} />}
        <Divider />
        <Checkbox
          label="Give IPS costs per packet"
          checked={sheet.ips !== null}
          onChange={({ target }) => toggle('ips', target.checked)}
        />
        {sheet.ips && <IpsForm costs={sheet.ips} onChange={(ips) => edit({ ips })} />}
        <Divider />
        <SimpleGrid cols={{ base: 2, sm: 3 }} spacing="xs">
          {CEILINGS.map(({ field, ...input }) => (
            <FigureField
              key={field}
              {...input}
              path={`device.ceilings.${field}`}
              figure={sheet.ceilings[field]}
              onChange={(figure) => edit({ ceilings: { ...sheet.ceilings, [field]: figure } })}
            />
          ))}
        </SimpleGrid>
        <Text size="xs" c="dimmed">
          {explained(
            'Fixed limits, which hold however fast the processor is: the ports, the session table, and the rate of a single flow.',
          )}
        </Text>
        <DatasheetForm sheet={sheet} edit={edit} />
        <Divider />
        <DetailsForm sheet={sheet} edit={edit} onPrice={(price) => onChange({ ...sheet, price })} />
      </Stack>
    </TypedOriginContext>
  );
}
