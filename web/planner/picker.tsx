import { Select, type ComboboxItem } from '@mantine/core';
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

function grouped(choices: PickerProps['choices']): { group: string; items: ComboboxItem[] }[] {
  return [...groupBy(choices, ({ group }) => group)].map(([group, members]) => ({
    group,
    items: members.map(({ id, name }) => ({ value: id, label: name })),
  }));
}

/** Every word must be there, in any order, so that "40f ips" finds "FortiGate 40F (IPS)". */
function matching(choices: PickerProps['choices'], search: string): PickerProps['choices'] {
  const words = search.toLowerCase().split(/\s+/);
  return choices.filter(({ name }) => words.every((word) => name.toLowerCase().includes(word))).slice(0, MAX_SHOWN);
}

export function Picker({ label, choices, pickedId, onPick, error }: PickerProps): ReactElement {
  const picked = choices.find(({ id }) => id === pickedId);
  return (
    <Select
      label={label}
      placeholder="Choose, or type to search"
      flex="1 1 260px"
      searchable
      allowDeselect={false}
      filter={({ search }) => grouped(matching(choices, search))}
      maxDropdownHeight={360}
      nothingFoundMessage="Nothing matches"
      data={grouped(choices)}
      value={picked?.id ?? null}
      error={error?.message}
      onFocus={(event) => event.target.select()}
      onOptionSubmit={onPick}
    />
  );
}
