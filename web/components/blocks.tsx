/** A report's blocks, on screen. */
import { Stack, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { isEmpty, type Block } from '../../shared/explain/blocks';
import { explained } from '../glossary/explain';
import { BarChart } from './bar-chart';
import { Bullets } from './bullets';
import { CurveFigure } from './curve-figure';
import { DataTable } from './data-table';
import { FactList } from './fact-list';
import { Headlines, VerdictAlert } from './headlines';
import { LineChart } from './line-chart';
import { Section, Steps } from './section';
import { Warnings } from './warnings';

function BlockView({ block }: { block: Block }): ReactElement {
  switch (block.type) {
    case 'headlines':
      return <Headlines headlines={block.headlines} />;
    case 'verdict':
      return <VerdictAlert {...block} />;
    case 'warnings':
      return <Warnings warnings={block.lines} />;
    case 'text':
      return (
        <Text size={block.isAside ? 'xs' : 'sm'} c={block.isAside ? 'dimmed' : undefined}>
          {explained(block.text)}
        </Text>
      );
    case 'facts':
      return block.title ? (
        <Section title={block.title}>
          <FactList facts={block.facts} />
        </Section>
      ) : (
        <FactList facts={block.facts} />
      );
    case 'list':
      return (
        <Section title={block.title}>
          <Bullets lines={block.lines} />
        </Section>
      );
    case 'table':
      return (
        <Section title={block.table.title}>
          <DataTable table={block.table} />
        </Section>
      );
    case 'bars':
      return (
        <Section title={block.title}>
          <BarChart chart={block.chart} />
        </Section>
      );
    case 'curves':
      return <CurveFigure curves={block.curves} />;
    case 'series':
      return (
        <Section title={block.title}>
          {block.charts.map((chart) => (
            <LineChart key={chart.title} chart={chart} />
          ))}
        </Section>
      );
    default:
      return (
        <Section title={block.title}>
          <Steps steps={block.steps} />
        </Section>
      );
  }
}

export function Blocks({ blocks }: { blocks: readonly Block[] }): ReactElement {
  return (
    <Stack gap="sm">{blocks.map((block, index) => !isEmpty(block) && <BlockView key={index} block={block} />)}</Stack>
  );
}
