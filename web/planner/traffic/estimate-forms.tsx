/** Estimates traffic without a file, from a site's users and link or from a firewall's counters. */
import { Button, Group, NativeSelect, SimpleGrid, Stack, Text, Textarea } from '@mantine/core';
import { useState, type FormEvent, type ReactElement, type ReactNode } from 'react';
import type { InputError } from '../../../shared/base/errors';
import { formatBitRate } from '../../../shared/base/format';
import { readCounters, type CounterReading } from '../../../shared/import/formats/counters';
import { countersProfile, siteProfile } from '../../../shared/traffic/estimates';
import type { Profile } from '../../../shared/traffic/profile';
import { SITE_KINDS, SITES, type SiteKind } from '../../../shared/traffic/sites';
import { ErrorAlert } from '../../components/status';
import { HINT_BELOW, NumberField } from '../../fields/fields';
import { BIT_RATE, COUNT, RATE, type Notation } from '../../fields/notations';
import { attempt } from '../../lib/attempt';

interface EstimateField<Name> {
  name: Name;
  label: string;
  description: string;
  notation: Notation;
}

interface EstimateFormProps<Name extends string> {
  fields: (site: SiteKind) => EstimateField<Name>[];
  values: Record<Name, number | null>;
  onChange: (values: Record<Name, number | null>) => void;
  /** Throws an `InputError` whose paths are the fields' names. */
  build: (site: SiteKind) => Profile;
  onProfile: (profile: Profile) => void;
  children?: ReactNode;
}

/** What both forms share: a kind of site, some numbers, and a button that makes a profile. */
function EstimateForm<Name extends string>(props: EstimateFormProps<Name>): ReactElement {
  const { fields, values, onChange, build, onProfile, children } = props;
  const [site, setSite] = useState<SiteKind>('office');
  const [refusal, setRefusal] = useState<{ error: InputError; of: typeof values } | null>(null);
  const error = refusal?.of === values ? refusal.error : null;
  const faultOf = (name: string): string | undefined => error?.problems.find(({ path }) => path === name)?.message;
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    const built = attempt(() => build(site));
    setRefusal(built.error ? { error: built.error, of: values } : null);
    if (built.value) onProfile(built.value);
  };
  return (
    <Stack component="form" gap="xs" onSubmit={submit}>
      {children}
      <SimpleGrid cols={{ base: 2, sm: 3 }} spacing="xs">
        <NativeSelect
          label="Kind of site"
          size="xs"
          data={SITE_KINDS.map((value) => ({ value, label: SITES[value].label }))}
          value={site}
          onChange={({ target }) => setSite(SITE_KINDS[target.selectedIndex] ?? 'office')}
        />
        {fields(site).map(({ name, ...input }) => (
          <NumberField
            key={name}
            {...input}
            path={`estimate.${name}`}
            size="xs"
            value={values[name]}
            fault={faultOf(name)}
            onChange={(value) => onChange({ ...values, [name]: value })}
          />
        ))}
      </SimpleGrid>
      <ErrorAlert error={fields(site).some(({ name }) => faultOf(name)) ? null : error} />
      <Group>
        <Button type="submit" size="xs">
          Use this traffic
        </Button>
      </Group>
    </Stack>
  );
}

type SiteName = 'users' | 'linkBitsPerSecond';

function siteFields(kind: SiteKind): EstimateField<SiteName>[] {
  const { user, bitsPerSecondPerUser } = SITES[kind];
  return [
    {
      name: 'users',
      label: `Number of ${user}s`,
      description: `Assumed ${formatBitRate(bitsPerSecondPerUser)} each`,
      notation: COUNT,
    },
    { name: 'linkBitsPerSecond', label: 'Link rate', description: 'One way, like 1 Gbit/s', notation: BIT_RATE },
  ];
}

export function SiteForm({ onProfile }: { onProfile: (profile: Profile) => void }): ReactElement {
  const [values, setValues] = useState<Record<SiteName, number | null>>({ users: null, linkBitsPerSecond: null });
  return (
    <EstimateForm
      fields={siteFields}
      values={values}
      onChange={setValues}
      build={(site) => siteProfile({ site, ...values })}
      onProfile={onProfile}
    >
      <Text size="xs" c="dimmed">
        Give either figure, or both. You get a typical mix, which is assumed and which you can edit afterwards.
      </Text>
    </EstimateForm>
  );
}

type Counters = CounterReading['counters'];

const COUNTER_FIELDS: EstimateField<keyof Counters>[] = [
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
  const [pasted, setPasted] = useState<{ text: string; reading?: CounterReading; fault?: string }>({ text: '' });
  const paste = (text: string): void => {
    const { value: reading, error } = attempt(() => (text.trim() === '' ? undefined : readCounters(text)));
    setPasted({ text, reading, fault: error?.message });
    if (reading) setValues(reading.counters);
  };
  // Once a figure is edited, the figures no longer count as read from the device.
  const reading = pasted.reading?.counters === values ? pasted.reading : undefined;
  return (
    <EstimateForm
      fields={() => COUNTER_FIELDS}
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
