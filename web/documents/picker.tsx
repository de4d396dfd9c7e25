/**
 * Chooses a device or a profile by the words of its name.
 * Saved ones may be thousands, so the server searches those.
 */
import { Combobox, Group, InputBase, useCombobox } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { MAX_PAGE_SIZE, type Entry, type Stored } from '../../shared/api/stored';
import { groupBy } from '../../shared/base/collections';
import { LIMITS } from '../../shared/base/limits';
import { deviceName, EVIDENCE_LABELS, type Sheet } from '../../shared/devices/sheet';
import type { Profile } from '../../shared/traffic/profile';
import type { Collection } from '../api/documents';
import { READ_ONLY } from '../api/queries';
import { EvidenceBadge } from '../components/blocks';

type Listed = Entry & Partial<Pick<Sheet, 'evidence'>>;
type Lister = Pick<Collection<unknown, Listed>, 'noun' | 'list'>;

interface Choice {
  id: string;
  name: string;
  group: string;
}

interface Choices {
  choices: Choice[];
  /** More saved ones match than are listed. */
  hasMore: boolean;
}

const TYPING_PAUSE_MS = 150;
const MAX_SAVED_SHOWN = 50;
/** Each word may cost a request. */
const MAX_WORDS_TRIED = 5;

function choiceOf({ id, name, evidence, builtIn }: Listed): Choice {
  const place = builtIn ? 'Built in' : 'Saved';
  return { id, name, group: evidence ? EVIDENCE_LABELS[evidence] : place };
}

/** Every word must be there, in any order, so that "40f ips" finds "FortiGate 40F (IPS)". */
function matching(choices: readonly Choice[], words: readonly string[]): Choice[] {
  return choices.filter(({ name }) => words.every((word) => name.toLowerCase().includes(word)));
}

/**
 * The server matches one exact phrase, and does not search a device's configuration.
 * So this tries shorter and shorter phrases, and filters each answer by all the words.
 */
async function searchSaved({ list }: Lister, words: readonly string[]): Promise<Choices> {
  const tried = words.slice(0, MAX_WORDS_TRIED);
  const phrases = [...tried.map((_, dropped) => tried.slice(0, tried.length - dropped).join(' ')), ...tried, ''];
  for (const q of new Set(phrases)) {
    const limit = words.length > 0 ? MAX_PAGE_SIZE : MAX_SAVED_SHOWN;
    const { items, total } = await list({ q, builtIn: false, limit });
    const found = matching(items.map(choiceOf), words);
    if (found.length === 0) continue;
    return { choices: found.slice(0, MAX_SAVED_SHOWN), hasMore: total > limit || found.length > MAX_SAVED_SHOWN };
  }
  return { choices: [], hasMore: false };
}

/**
 * @param search `null` while the list is closed, so that nothing is fetched.
 * @param builtIns Given where the page already has them, which saves a request.
 */
function useChoices(
  lister: Lister,
  search: string | null,
  builtIns?: readonly Choice[],
): Choices & { isSearching: boolean; error: Error | null } {
  const words = (search ?? '').toLowerCase().split(/\s+/).filter(Boolean);
  const [phrase] = useDebouncedValue(words.join(' '), TYPING_PAUSE_MS);
  const shipped = useQuery({
    queryKey: [lister.noun, 'built in'],
    queryFn: async () => (await lister.list({ builtIn: true, limit: MAX_PAGE_SIZE })).items.map(choiceOf),
    enabled: search !== null && !builtIns,
  });
  const saved = useQuery({
    queryKey: [lister.noun, 'choices', phrase],
    queryFn: () => searchSaved(lister, phrase.split(' ').filter(Boolean)),
    enabled: search !== null,
    placeholderData: keepPreviousData,
  });
  return {
    choices: matching([...(saved.data?.choices ?? []), ...(builtIns ?? shipped.data ?? [])], words),
    hasMore: saved.data?.hasMore ?? false,
    isSearching: saved.isFetching || shipped.isFetching || phrase !== words.join(' '),
    error: saved.error ?? shipped.error,
  };
}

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
        {found.hasMore && (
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

interface StoredPickerProps<Document> {
  label: string;
  collection: Collection<Document, Listed>;
  picked: Document | null | undefined;
  onPick: (stored: Stored<Document>) => void;
}

export function nameOf(document: Sheet | Profile): string {
  return 'model' in document ? deviceName(document) : document.name;
}

/** Chooses a built-in or saved document, and fetches it. */
export function StoredPicker<Document extends Sheet | Profile>(props: StoredPickerProps<Document>): ReactElement {
  const { label, collection, onPick } = props;
  const picked: Sheet | Profile | null = props.picked ?? null;
  const pick = useMutation({ ...READ_ONLY, mutationFn: collection.get, onSuccess: (stored) => onPick(stored) });
  return (
    <Group align="flex-end">
      <Picker
        label={label}
        collection={collection}
        pickedName={picked && nameOf(picked)}
        onPick={pick.mutate}
        error={pick.error}
      />
      {picked && 'evidence' in picked && <EvidenceBadge evidence={picked.evidence} />}
    </Group>
  );
}
