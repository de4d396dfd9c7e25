import { NativeSelect, SimpleGrid } from '@mantine/core';
import { useState, type ReactElement, type SyntheticEvent } from 'react';
import { formatNumber } from '../../../shared/base/format';
import { DEFAULT_IMPORT_SETTINGS, SAMPLING_RANGE, type ImportSettings } from '../../../shared/import/input/settings';
import type { Profile } from '../../../shared/traffic/profile';
import { TIMEOUT_NAMES, type TimeoutName } from '../../../shared/traffic/timeouts';
import { Fold } from '../../components/containers';
import { HINT_BELOW, NumberField } from '../../fields/fields';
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
  /** The settings that the profile records. One that does not apply to its kind of file is `null`. */
  applied: NonNullable<Profile['importSettings']>;
  onChange: (settings: ImportSettings) => void;
}

/** Reading again may take a while, so it waits until the number is complete. */
function SamplingRate({ settings, onChange }: Omit<ReadSettingsProps, 'applied'>): ReactElement {
  const [rate, setRate] = useState<number | null>(settings.samplingRate);
  const samplingRate = rate ?? NaN;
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
        description={
          samplingRate === settings.samplingRate
            ? 'If the exporter saw only some of the packets'
            : `The result is still for 1 in ${formatNumber(settings.samplingRate)}. Enter applies the change`
        }
        w={280}
        notation={COUNT}
        value={rate}
        fault={fault}
        onChange={setRate}
      />
    </form>
  );
}

export function ReadSettings({ settings, applied, onChange }: ReadSettingsProps): ReactElement {
  const isUsual = (['timeouts', 'mtuBytes', 'decapsulate'] as const).every(
    (name) => settings[name] === DEFAULT_IMPORT_SETTINGS[name],
  );
  return (
    <>
      {applied.samplingRate !== null && (
        <SamplingRate key={settings.samplingRate} settings={settings} onChange={onChange} />
      )}
      <Fold title="How the file is read" mustShow={!isUsual}>
        <SimpleGrid cols={{ base: 1, xs: 3 }} spacing="xs">
          <NativeSelect
            label="Session timeouts"
            description="After how long a silence a connection counts as new"
            inputWrapperOrder={HINT_BELOW}
            size="xs"
            data={TIMEOUT_NAMES.map((value) => ({ value, label: TIMEOUT_LABELS[value] }))}
            value={settings.timeouts}
            onChange={({ target }) =>
              onChange({ ...settings, timeouts: TIMEOUT_NAMES[target.selectedIndex] ?? 'default' })
            }
          />
          <NativeSelect
            label="MTU"
            description="The largest packet. A longer one counts as several"
            inputWrapperOrder={HINT_BELOW}
            size="xs"
            data={MTU_CHOICES}
            value={String(settings.mtuBytes)}
            onChange={({ target }) => onChange({ ...settings, mtuBytes: Number(target.value) })}
          />
          {applied.decapsulate !== null && (
            <NativeSelect
              label="GRE, ERSPAN and VXLAN"
              description="Tunnels. Look inside if they only carry mirrored traffic"
              inputWrapperOrder={HINT_BELOW}
              size="xs"
              data={TUNNEL_CHOICES}
              value={TUNNEL_CHOICES[Number(settings.decapsulate)]}
              onChange={({ target }) => onChange({ ...settings, decapsulate: target.selectedIndex === 1 })}
            />
          )}
        </SimpleGrid>
      </Fold>
    </>
  );
}
