/** Makes the terms in a text into buttons that say what they mean. */
import { useId, useState, type ReactElement, type ReactNode } from 'react';
import { GLOSSARY } from './glossary';

/** Each term is a group, numbered by its place in the glossary. */
const ANY_TERM = new RegExp(`\\b(?:${GLOSSARY.map(([{ source }]) => `(${source})`).join('|')})\\b`, 'gi');

/** The browser's own popover opens by touch or key, closes on Escape, and escapes a scrolling table. */
function Term({ meaning, children }: { meaning: string | undefined; children: string }): ReactElement {
  const id = useId();
  const [isOpen, setIsOpen] = useState(false);
  return (
    <>
      <button type="button" className="term" popoverTarget={id} title={meaning}>
        {children}
      </button>
      <span
        id={id}
        className="meaning"
        popover="auto"
        role="note"
        onBeforeToggle={({ newState }) => setIsOpen(newState === 'open')}
      >
        {isOpen && meaning}
      </span>
    </>
  );
}

export type Explain = (text: string) => ReactNode;

/** For the texts of one table or list, in which each term is explained once. Make a new one for each render. */
export function explainer(): Explain {
  const seen = new Set<number>();
  return (text) => {
    const pieces: ReactNode[] = [];
    let end = 0;
    for (const match of text.matchAll(ANY_TERM)) {
      const [spelling, ...groups] = match;
      const term = groups.findIndex(Boolean);
      if (seen.has(term)) continue;
      seen.add(term);
      const after = match.index + spelling.length;
      // A line may break beside any button, which would part it from a bracket or a full stop.
      const start = match.index - Number(text[match.index - 1] === '(');
      const attached = /^[.,:;)]+/.exec(text.slice(after))?.[0] ?? '';
      pieces.push(
        text.slice(end, start),
        <span key={term} style={{ whiteSpace: 'nowrap' }}>
          {text.slice(start, match.index)}
          <Term meaning={GLOSSARY[term]?.[1]}>{spelling}</Term>
          {attached}
        </span>,
      );
      end = after + attached.length;
    }
    return [...pieces, text.slice(end)];
  };
}

export function explained(text: string): ReactNode {
  return explainer()(text);
}
