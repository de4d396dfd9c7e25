import { Anchor, Button } from '@mantine/core';
import { useState, type ReactElement, type ReactNode } from 'react';
import { formatNumber } from '../../../shared/base/format';
import type { CompareAnswer } from '../../../shared/questions/compare/answer';
import type { Choice } from '../../../shared/questions/compare/candidates';
import type { Ranked } from '../../../shared/questions/compare/compare';
import { rankingColumns } from '../../../shared/questions/compare/tables';
import { EvidenceBadge } from '../../components/evidence-badge';
import { ItemTable, type Column } from '../../components/item-table';
import { Section } from '../../components/section';

const FIRST_ROWS = 10;
const MORE_ROWS = 100;

export function Ranking({ answer, onPick }: { answer: CompareAnswer; onPick: (choice: Choice) => void }): ReactElement {
  const [length, setLength] = useState(FIRST_ROWS);
  const { ranked, result } = answer;
  const cellOf = (heading: string, text: string, { choice, device }: Ranked): ReactNode => {
    if (heading === 'Evidence') return <EvidenceBadge evidence={device.evidence} />;
    if (heading === 'Verdict')
      return (
        <span className="verdict" data-verdict={device.verdict}>
          {text}
        </span>
      );
    if (heading !== 'Device') return text;
    return (
      <Anchor component="button" inherit ta="left" fw={500} onClick={() => onPick(choice)}>
        {text}
      </Anchor>
    );
  };
  const columns = rankingColumns(result).map(({ heading, text }): Column<Ranked> => [
    heading.replace('>', ''),
    (entry) => cellOf(heading, text(entry.device), entry),
    heading.startsWith('>') ? 'numeric' : undefined,
  ]);
  return (
    <Section title="Ranking">
      <ItemTable
        label="Ranked devices. Choose one to see its prediction."
        columns={columns}
        items={ranked.slice(0, length)}
      />
      {ranked.length > length && (
        <Button variant="default" size="xs" w="fit-content" onClick={() => setLength(length + MORE_ROWS)}>
          Show more of the {formatNumber(ranked.length)}
        </Button>
      )}
    </Section>
  );
}
