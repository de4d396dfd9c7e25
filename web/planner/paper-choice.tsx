import { NativeSelect } from '@mantine/core';
import { useLocalStorage } from '@mantine/hooks';
import type { ReactElement } from 'react';
import { DEFAULT_PAPER, PAPERS, type Paper } from '../../shared/explain/blocks';

const LABELS: Record<Paper, string> = { a4: 'A4', letter: 'Letter' };

/** The regions that print on Letter, by the paper sizes in Unicode's CLDR. */
const LETTER_LOCALE = /-(BZ|CA|CL|CO|CR|GT|MX|NI|PA|PH|PR|SV|US|VE)\b/;

/** The browser remembers the choice. Until there is one, its locale decides. */
export function usePaperChoice(): { paper: Paper; select: ReactElement } {
  const [chosen, choose] = useLocalStorage({ key: 'headroom.paper', defaultValue: '', getInitialValueInEffect: false });
  const usual = LETTER_LOCALE.test(navigator.language) ? 'letter' : DEFAULT_PAPER;
  const paper = PAPERS.find((size) => size === chosen) ?? usual;
  const select = (
    <NativeSelect
      key="paper"
      aria-label="Paper size"
      size="xs"
      data={PAPERS.map((value) => ({ value, label: LABELS[value] }))}
      value={paper}
      onChange={({ target }) => choose(target.value)}
    />
  );
  return { paper, select };
}
