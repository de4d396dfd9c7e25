import { defaultOptionsFilter, Select, type ComboboxItem, type OptionsFilter } from '@mantine/core';
import type { ReactElement } from 'react';
import { groupBy } from '../../shared/collections';

interface PickerProps {
  label: string;
  choices: readonly { id: string; name: string; group: string }[];
  pickedId: string | undefined;
  /** Also called for the choice that is already picked, which undoes edits to it. */
  onPick: (id: string) => void;
  error: Error | null;
}

const MAX_SHOWN = 200;

/** Every word must be there, in any order, so that "40f ips" finds "FortiGate 40F (IPS)". */
const byWords: OptionsFilter = ({ options, search, limit }) => {
  let left = options;
  for (const word of search.split(/\s+/)) left = defaultOptionsFilter({ options: left, search: word, limit: Infinity });
  return defaultOptionsFilter({ options: left, search: '', limit });
};

export function Picker({ label, choices, pickedId, onPick, error }: PickerProps): ReactElement {
  const data = [...groupBy(choices, ({ group }) => group)].map(([group, members]) => ({
    group,
    items: members.map(({ id, name }): ComboboxItem => ({ value: id, label: name })),
  }));
  const picked = choices.find(({ id }) => id === pickedId);
  return (
    <Select
      label={label}
      placeholder="Choose, or type to search"
      flex="1 1 260px"
      searchable
      allowDeselect={false}
      filter={byWords}
      limit={MAX_SHOWN}
      maxDropdownHeight={360}
      nothingFoundMessage="Nothing matches"
      data={data}
      value={picked?.id ?? null}
      error={error?.message}
      onFocus={(event) => event.target.select()}
      onOptionSubmit={onPick}
    />
  );
}
