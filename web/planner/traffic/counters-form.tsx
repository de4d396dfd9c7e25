import { Textarea } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { readCounters } from '../../../shared/import/counters/read-counters';
import type { Reading } from '../../../shared/import/counters/reading';
import { countersProfile } from '../../../shared/traffic/estimates';
import type { Profile } from '../../../shared/traffic/profile';
import { attempt } from '../../attempt';
import { HINT_BELOW } from '../../fields/fields';
import { BIT_RATE, COUNT, RATE } from '../../fields/notations';
import { EstimateForm, type EstimateField } from './estimate-form';

type Counters = Reading['counters'];

const FIELDS: EstimateField<keyof Counters>[] = [
  { name: 'bitsPerSecond', label: 'Bit rate', description: 'Both directions, like 640 Mbit/s', notation: BIT_RATE },
  { name: 'packetsPerSecond', label: 'Packets per second', description: 'Both directions', notation: RATE },
  { name: 'newSessionsPerSecond', label: 'New sessions per second', description: 'Or connections', notation: RATE },
  { name: 'openSessions', label: 'Open sessions', description: 'In the session table', notation: COUNT },
];

const NO_COUNTERS: Counters = {
  bitsPerSecond: null,
  packetsPerSecond: null,
  newSessionsPerSecond: null,
  openSessions: null,
};

export function CountersForm({ onProfile }: { onProfile: (profile: Profile) => void }): ReactElement {
  const [values, setValues] = useState(NO_COUNTERS);
  const [pasted, setPasted] = useState<{ text: string; reading?: Reading; fault?: string }>({ text: '' });
  const paste = (text: string): void => {
    const { value: reading, error } = attempt(() => (text.trim() === '' ? undefined : readCounters(text)));
    setPasted({ text, reading, fault: error?.message });
    if (reading) setValues(reading.counters);
  };
  // Once a figure is changed, the device no longer vouches for them.
  const reading = pasted.reading?.counters === values ? pasted.reading : undefined;
  return (
    <EstimateForm
      fields={() => FIELDS}
      values={values}
      onChange={setValues}
      build={(site) => countersProfile({ site, ...values }, reading)}
      onProfile={onProfile}
    >
      <Textarea
        label="Paste a status command's output, or type what you know below"
        placeholder={
          'PAN-OS: show session info\nFortiGate: get system performance status\nASA: show perfmon, show traffic, show conn count\npf: pfctl -si; sleep 60; pfctl -si'
        }
        description={reading && `Read as ${reading.note}`}
        inputWrapperOrder={HINT_BELOW}
        size="xs"
        rows={4}
        spellCheck={false}
        styles={{ input: { fontFamily: 'monospace' } }}
        value={pasted.text}
        error={pasted.fault}
        onChange={({ target }) => paste(target.value)}
      />
    </EstimateForm>
  );
}
