/** What the site form and the counter form share: a kind of site, some numbers, and a button that makes a profile. */
import { Button, Group, NativeSelect, SimpleGrid, Stack } from '@mantine/core';
import { useState, type FormEvent, type ReactElement, type ReactNode } from 'react';
import type { InputError } from '../../../shared/base/errors';
import type { Profile } from '../../../shared/traffic/profile';
import { SITE_KINDS, SITES, type SiteKind } from '../../../shared/traffic/sites';
import { attempt } from '../../attempt';
import { ErrorAlert } from '../../components/error-alert';
import { NumberField } from '../../fields/fields';
import type { Notation } from '../../fields/notations';

export interface EstimateField<Name> {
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

export function EstimateForm<Name extends string>(props: EstimateFormProps<Name>): ReactElement {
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
