import { TextInput } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useId, type ReactElement } from 'react';
import { MAX_PAGE_SIZE } from '../../shared/api/stored';
import { listVendors } from '../api/accounts';

export function VendorField({ value, onChange }: { value: string; onChange: (name: string) => void }): ReactElement {
  const listId = useId();
  const vendors = useQuery({ queryKey: ['vendors'], queryFn: () => listVendors({ limit: MAX_PAGE_SIZE, offset: 0 }) });
  return (
    <>
      <TextInput
        label="Vendor"
        description="The name to publish under. A new name creates the vendor."
        list={listId}
        required
        withAsterisk={false}
        value={value}
        onChange={(event) => onChange(event.target.value)}
      />
      <datalist id={listId}>
        {vendors.data?.items.map(({ id, name }) => (
          <option key={id}>{name}</option>
        ))}
      </datalist>
    </>
  );
}
