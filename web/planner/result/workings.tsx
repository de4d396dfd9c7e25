import { Accordion, Stack, Text } from '@mantine/core';
import { memo, type ReactElement, type ReactNode } from 'react';
import { QUESTIONS_TITLE, type Report } from '../../../shared/report/report';
import { BarChart } from '../../components/bar-chart';
import { Bullets } from '../../components/bullets';
import { DataTable } from '../../components/data-table';
import { onDemand } from '../../components/on-demand';
import { Section, Steps } from '../../components/section';

const PeakLoad = onDemand(async () => (await import('./peak-load')).PeakLoad);

function Details({ title, children }: { title: string; children: ReactNode }): ReactElement {
  return (
    <Accordion.Item value={title}>
      <Accordion.Control px={0} fz="sm">
        <Text span size="sm" fw={600}>
          {title}
        </Text>
      </Accordion.Control>
      <Accordion.Panel styles={{ content: { paddingInline: 0 } }}>{children}</Accordion.Panel>
    </Accordion.Item>
  );
}

export const Workings = memo(function Workings({ report }: { report: Report }): ReactElement {
  const { charts, equation, tables, assumptions, peaks, vendorQuestions } = report;
  return (
    <Stack gap="sm">
      <BarChart chart={charts.capacity} />
      {vendorQuestions.length > 0 && (
        <Section title={QUESTIONS_TITLE}>
          <Bullets lines={vendorQuestions} />
        </Section>
      )}
      {peaks && (
        <Section title={peaks.table.title}>
          <PeakLoad peaks={peaks} />
        </Section>
      )}
      <Section title="Where the device’s time goes">
        <BarChart chart={charts.costs} />
      </Section>
      <Section title="The equation">
        <Steps steps={equation} />
      </Section>
      <Accordion multiple order={3} defaultValue={['Assumptions']}>
        <Details title="Assumptions">
          <Bullets lines={assumptions} />
        </Details>
        {[tables.costs, tables.classes, tables.limits, tables.traffic, tables.sheet].map((table) => (
          <Details key={table.title} title={table.title}>
            <DataTable table={table} />
          </Details>
        ))}
      </Accordion>
    </Stack>
  );
});
