import { Anchor, Button, Table } from '@mantine/core';
import { useState, type ReactElement, type ReactNode } from 'react';
import { formatNumber } from '../../../shared/format';
import type { Choice } from '../../../shared/sizing/compare/candidates';
import type { CompareChapter } from '../../../shared/sizing/compare/chapter';
import type { Ranked } from '../../../shared/sizing/compare/rank';
import { rankingColumns } from '../../../shared/sizing/compare/wording';
import { EvidenceBadge } from '../../components/evidence-badge';
import { Section } from '../../components/section';
import { TableScroll } from '../../components/table-scroll';
import { explainer } from '../../glossary/explain';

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
  const columns = rankingColumns(result);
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
  const explain = explainer();
  return (
    <Section title="Ranking">
      <TableScroll label="Ranked devices. Choose one to see its prediction.">
        <Table miw={1080}>
          <Table.Thead>
            <Table.Tr>
              {columns.map(({ heading }) => (
                <Table.Th key={heading} ta={heading.startsWith('>') ? 'right' : 'left'}>
                  {explain(heading.replace('>', ''))}
                </Table.Th>
              ))}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {ranked.slice(0, length).map((entry, row) => (
              <Table.Tr key={row}>
                {columns.map(({ heading, text }) => (
                  <Table.Td key={heading} className={heading.startsWith('>') ? 'numeric' : undefined}>
                    {cellOf(heading, text(entry.device), entry)}
                  </Table.Td>
                ))}
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      </TableScroll>
      {ranked.length > length && (
        <Button variant="default" size="xs" w="fit-content" onClick={() => setLength(length + MORE_ROWS)}>
          Show more of the {formatNumber(ranked.length)}
        </Button>
      )}
    </Section>
  );
}
