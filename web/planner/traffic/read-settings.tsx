import { Group, NativeSelect } from '@mantine/core';
import { useState, type ReactElement, type SyntheticEvent } from 'react';
import { formatNumber } from '../../../shared/format';
import { SAMPLING_RANGE, type ImportSettings } from '../../../shared/import/settings';
import type { Profile } from '../../../shared/traffic/profile';
import { TIMEOUT_NAMES, type TimeoutName } from '../../../shared/traffic/timeouts';
import { NumberField } from '../../fields/fields';
import { COUNT } from '../../fields/notations';

const TIMEOUT_LABELS: Record<TimeoutName, string> = {
  default: 'Default',
  linux: 'Linux',
  pf: 'pf',
  fortigate: 'FortiGate',
  panos: 'PAN-OS',
  none: 'Never time out',
};

const MTU_CHOICES = [
  { value: '1500', label: '1500 bytes' },
  { value: '9216', label: 'Jumbo frames' },
];

const TUNNEL_CHOICES = ['By outer header', 'Look inside'];

interface ReadSettingsProps {
  settings: ImportSettings;
  /** As the profile has them: `null` for those that do not apply to its source. */
  applied: NonNullable<Profile['importSettings']>;
  onChange: (settings: ImportSettings) => void;
}

/** Reading again may take a while, so it waits until the number is complete. */
function SamplingRate({ settings, onChange }: Omit<ReadSettingsProps, 'applied'>): ReactElement {
  const [rate, setRate] = useState<number | null>(settings.samplingRate);
  const samplingRate = rate ?? 1;
  const isValid =
    Number.isInteger(samplingRate) && samplingRate >= SAMPLING_RANGE.min && samplingRate <= SAMPLING_RANGE.max;
  const apply = (event: SyntheticEvent): void => {
    event.preventDefault();
    if (isValid && samplingRate !== settings.samplingRate) onChange({ ...settings, samplingRate });
  };
  const fault = isValid ? undefined : `Must be a whole number up to ${formatNumber(SAMPLING_RANGE.max)}.`;
  return (
    <form onSubmit={apply} onBlur={apply}>
      <NumberField
        path="import.samplingRate"
        label="Sampled 1 in"
        size="xs"
        w={100}
        notation={COUNT}
        value={rate}
        fault={fault}
        onChange={setRate}
      />
    </form>
  );
}

export function ReadSettings({ settings, applied, onChange }: ReadSettingsProps): ReactElement {
  return (
    <Group gap="xs" align="flex-start">
      <NativeSelect
        label="Session timeouts"
        size="xs"
        data={TIMEOUT_NAMES.map((value) => ({ value, label: TIMEOUT_LABELS[value] }))}
        value={settings.timeouts}
        onChange={({ target }) => onChange({ ...settings, timeouts: TIMEOUT_NAMES[target.selectedIndex] ?? 'default' })}
      />
      <NativeSelect
        label="MTU"
        size="xs"
        data={MTU_CHOICES}
        value={String(settings.mtuBytes)}
        onChange={({ target }) => onChange({ ...settings, mtuBytes: Number(target.value) })}
      />
      {applied.decapsulate !== null && (
        <NativeSelect
          label="GRE, ERSPAN and VXLAN"
          size="xs"
          data={TUNNEL_CHOICES}
          value={TUNNEL_CHOICES[Number(settings.decapsulate)]}
          onChange={({ target }) => onChange({ ...settings, decapsulate: target.selectedIndex === 1 })}
        />
      )}
      {applied.samplingRate !== null && (
        <SamplingRate key={settings.samplingRate} settings={settings} onChange={onChange} />
      )}
    </Group>
  );
}
