import { Combobox, InputBase, useCombobox } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { groupBy } from '../../../shared/base/collections';
import { LIMITS } from '../../../shared/base/limits';
import { useChoices, type Choice, type Lister } from './choices';

interface PickerProps {
  label: string;
  collection: Lister;
  builtIns?: readonly Choice[];
  pickedName: string | null;
  /** Also called for the choice that is already picked, which undoes edits to it. */
  onPick: (id: string) => void;
  error: Error | null;
}

export function Picker({ label, collection, builtIns, pickedName, onPick, error }: PickerProps): ReactElement {
  const [typed, setTyped] = useState<string | null>(null);
  const combobox = useCombobox({
    onDropdownClose() {
      combobox.resetSelectedOption();
      setTyped(null);
    },
  });
  const found = useChoices(collection, combobox.dropdownOpened ? (typed ?? '') : null, builtIns);
  const pick = (id: string): void => {
    combobox.closeDropdown();
    onPick(id);
  };
  return (
    <Combobox store={combobox} keepMounted={false} withinPortal={false} hideDetached={false} onOptionSubmit={pick}>
      <Combobox.Target withExpandedAttribute>
        <InputBase
          label={label}
          placeholder="Choose, or type to search"
          flex="1 1 260px"
          maxLength={LIMITS.nameLength}
          rightSection={<Combobox.Chevron />}
          rightSectionPointerEvents="none"
          value={typed ?? pickedName ?? ''}
          error={(error ?? found.error)?.message}
          onFocus={({ target }) => target.select()}
          onClick={() => combobox.openDropdown()}
          onBlur={() => combobox.closeDropdown()}
          onChange={({ target }) => {
            setTyped(target.value);
            combobox.openDropdown();
            combobox.resetSelectedOption();
          }}
        />
      </Combobox.Target>
      <Combobox.Dropdown>
        {found.isCut && (
          <Combobox.Header fz="xs">More saved ones match than are listed. Type more of the name.</Combobox.Header>
        )}
        <Combobox.Options aria-label={label} mah={360} style={{ overflowY: 'auto' }}>
          {[...groupBy(found.choices, ({ group }) => group)].map(([group, members]) => (
            <Combobox.Group key={group} label={group}>
              {members.map(({ id, name }) => (
                <Combobox.Option key={id} value={id}>
                  {name}
                </Combobox.Option>
              ))}
            </Combobox.Group>
          ))}
        </Combobox.Options>
        {found.choices.length === 0 && (
          <Combobox.Empty>{found.isSearching ? 'Searching…' : 'Nothing matches'}</Combobox.Empty>
        )}
      </Combobox.Dropdown>
    </Combobox>
  );
}
