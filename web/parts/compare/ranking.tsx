import { Anchor, Button } from '@mantine/core';
import { useState, type ReactElement, type ReactNode } from 'react';
import { formatNumber } from '../../../shared/format';
import type { Choice } from '../../../shared/sizing/compare/candidates';
import type { CompareChapter } from '../../../shared/sizing/compare/chapter';
import type { Ranked } from '../../../shared/sizing/compare/rank';
import { rankingColumns } from '../../../shared/sizing/compare/wording';
import { EvidenceBadge } from '../../components/evidence-badge';
import { ItemTable, type Column } from '../../components/item-table';
import { Section } from '../../components/section';

const FIRST_ROWS = 10;
const MORE_ROWS = 100;

export function Ranking({
  chapter,
  onPick,
}: {
  chapter: CompareChapter;
  onPick: (choice: Choice) => void;
}): ReactElement {
  const [length, setLength] = useState(FIRST_ROWS);
  const { ranked, result } = chapter;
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
