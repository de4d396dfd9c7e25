import { Stack } from '@mantine/core';
import { memo, type ReactElement } from 'react';
import { formatCount } from '../../../shared/base/format';
import { VENDOR_QUESTIONS_TITLE, type Report } from '../../../shared/explain/report';
import { BarChart } from '../../components/bar-chart';
import { Bullets } from '../../components/bullets';
import { DataTable } from '../../components/data-table';
import { Fold } from '../../components/fold';
import { onDemand } from '../../components/on-demand';
import { Section, Steps } from '../../components/section';

const PeakLoad = onDemand(async () => (await import('./peak-load')).PeakLoad);

export const Workings = memo(function Workings({ report }: { report: Report }): ReactElement {
  const { charts, equation, tables, assumptions, peaks, vendorQuestions } = report;
  return (
    <Stack gap="sm">
      <BarChart chart={charts.capacity} />
      {vendorQuestions.length > 0 && (
        <Section title={VENDOR_QUESTIONS_TITLE}>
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
      <Section title="How it was worked out">
        <Fold title={formatCount(assumptions.length, 'assumption')}>
          <Bullets lines={assumptions} />
        </Fold>
        <Fold title="The equation">
          <Steps steps={equation} />
        </Fold>
        {[tables.costs, tables.classes, tables.limits, tables.traffic, tables.sheet].map((table) => (
          <Fold key={table.title} title={table.title}>
            <DataTable table={table} />
          </Fold>
        ))}
      </Section>
    </Stack>
  );
});
