/** Finds documents by the words of their names. Built-in ones are few; saved ones may be thousands, so the server searches them. */
import { useDebouncedValue } from '@mantine/hooks';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { MAX_PAGE_SIZE, type Entry } from '../../../shared/api/stored';
import { EVIDENCE_LABELS, type Sheet } from '../../../shared/devices/sheet';
import type { Collection } from '../../api/client';

export type Listed = Entry & Partial<Pick<Sheet, 'evidence'>>;
export type Lister = Pick<Collection<unknown, Listed>, 'noun' | 'list'>;

export interface Choice {
  id: string;
  name: string;
  group: string;
}

export interface Choices {
  choices: Choice[];
  /** More saved ones match than are listed. */
  isCut: boolean;
}

const TYPING_PAUSE_MS = 150;
const MAX_SAVED_SHOWN = 50;
/** Each may take a request. */
const MAX_WORDS_TRIED = 5;

function choiceOf({ id, name, evidence, builtIn }: Listed): Choice {
  const place = builtIn ? 'Built in' : 'Saved';
  return { id, name, group: evidence ? EVIDENCE_LABELS[evidence] : place };
}

/** Every word must be there, in any order, so that "40f ips" finds "FortiGate 40F (IPS)". */
function matching(choices: readonly Choice[], words: readonly string[]): Choice[] {
  return choices.filter(({ name }) => words.every((word) => name.toLowerCase().includes(word)));
}

/** The server looks for one phrase, and not in a device's configuration. So ever shorter phrases are tried. */
async function searchSaved({ list }: Lister, words: readonly string[]): Promise<Choices> {
  const tried = words.slice(0, MAX_WORDS_TRIED);
  const phrases = [...tried.map((_, dropped) => tried.slice(0, tried.length - dropped).join(' ')), ...tried, ''];
  for (const q of new Set(phrases)) {
    const limit = words.length > 0 ? MAX_PAGE_SIZE : MAX_SAVED_SHOWN;
    const { items, total } = await list({ q, builtIn: false, limit });
    const found = matching(items.map(choiceOf), words);
    if (found.length === 0) continue;
    return { choices: found.slice(0, MAX_SAVED_SHOWN), isCut: total > limit || found.length > MAX_SAVED_SHOWN };
  }
  return { choices: [], isCut: false };
}

/**
 * @param search `null` while nobody is looking, when nothing is fetched.
 * @param builtIns Where the page has them already.
 */
export function useChoices(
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
    isCut: saved.data?.isCut ?? false,
    isSearching: saved.isFetching || shipped.isFetching || phrase !== words.join(' '),
    error: saved.error ?? shipped.error,
  };
}
