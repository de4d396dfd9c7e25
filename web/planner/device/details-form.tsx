import { SimpleGrid } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import type { Sheet } from '../../../shared/devices/sheet';
import { NumberField, TextField } from '../../fields/fields';
import { COUNT } from '../../fields/notations';

const TEXTS = [
  { field: 'ruleSet', label: 'Rule set', placeholder: 'optional' },
  { field: 'testMethod', label: 'Test method', placeholder: 'optional' },
  { field: 'date', label: 'Date of the figures', placeholder: 'like 2026-03-31' },
] as const;

interface DetailsFormProps {
  sheet: Sheet;
  edit: (change: Partial<Sheet>) => void;
  /** A price is the buyer's own, so it leaves the sheet's evidence as it is. */
  onPrice: (price: Sheet['price']) => void;
}

export function DetailsForm({ sheet, edit, onPrice }: DetailsFormProps): ReactElement {
  const { price } = sheet;
  const [currency, setCurrency] = useState(price?.currency ?? '');
  const optional = { size: 'xs', placeholder: 'optional' };
  return (
    <SimpleGrid cols={{ base: 2, sm: 3 }} spacing="xs">
      {TEXTS.map(({ field, ...input }) => (
        <TextField
          key={field}
          {...input}
          path={`device.${field}`}
          size="xs"
          value={sheet[field]}
          onChange={(text) => edit({ [field]: text === '' ? null : text })}
        />
      ))}
      <NumberField
        {...optional}
        path="device.cores"
        label="Cores"
        notation={COUNT}
        value={sheet.cores}
        onChange={(cores) => edit({ cores })}
      />
      <NumberField
        {...optional}
        path="device.price.amount"
        label="Price"
        notation={COUNT}
        value={price?.amount ?? null}
        onChange={(amount) => onPrice(amount === null ? null : { amount, currency })}
      />
      <TextField
        path="device.price.currency"
        label="Currency"
        size="xs"
        placeholder="like USD"
        value={currency}
        onChange={(text) => {
          setCurrency(text.toUpperCase());
          if (price) onPrice({ ...price, currency: text.toUpperCase() });
        }}
      />
    </SimpleGrid>
  );
}
