import { useId, useState, type ReactElement, type Ref } from 'react';
import type { Mark } from './marks';

interface GridCellProps {
  label: string;
  text: string;
  mark: Mark | undefined;
  ref: Ref<HTMLInputElement> | undefined;
  onChange: (text: string) => void;
}

const MAX_CHARACTERS_SHOWN = 28;

/** An edit counts once the cell is left or Enter is pressed, as in a spreadsheet. */
export function GridCell({ label, text, mark, ref, onChange }: GridCellProps): ReactElement {
  const [typed, setTyped] = useState<string | null>(null);
  const messageId = useId();
  const commit = (): void => {
    if (typed !== null && typed !== text) onChange(typed);
    setTyped(null);
  };
  return (
    <td data-level={mark?.level}>
      <input
        ref={ref}
        aria-label={label}
        aria-invalid={mark?.level === 'error'}
        aria-describedby={mark && messageId}
        spellCheck={false}
        style={{ minWidth: `${Math.min(text.length, MAX_CHARACTERS_SHOWN) + 4}ch` }}
        size={1}
        value={typed ?? text}
        onChange={({ target }) => setTyped(target.value)}
        onBlur={commit}
        onKeyDown={({ key }) => {
          if (key === 'Enter') commit();
          if (key === 'Escape') setTyped(null);
        }}
      />
      {mark && <p id={messageId}>{mark.problem.message}</p>}
    </td>
  );
}
