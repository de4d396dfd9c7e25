/** The prediction on the page: the blocks of its report, with links to what the user might do next. */
import { Anchor, Group, Stack, Text } from '@mantine/core';
import { memo, type ReactElement } from 'react';
import { formatCount } from '../../shared/base/format';
import { inspectionClaim } from '../../shared/devices/claims';
import { featureList } from '../../shared/devices/configurations';
import { lackedBy } from '../../shared/devices/features';
import { titleOf, type Block } from '../../shared/explain/blocks';
import { tuningFacts } from '../../shared/explain/conditions';
import { WORKINGS_TITLE, type Report } from '../../shared/explain/report';
import { neededFeatures } from '../../shared/model/scenario';
import type { Plan } from '../../shared/plans/plan';
import {
  BlockContent,
  EvidenceBadge,
  Figures,
  Headlines,
  TitledBlock,
  VerdictAlert,
  Warnings,
} from '../components/blocks';
import { Fold, Panel, Section } from '../components/containers';
import { explained } from '../components/glossary';
import { ErrorAlert, onDemand } from '../components/status';
import type { DraftProps, Update } from '../plan/draft';
import { withDeviceFeatures } from '../plan/feature-boxes';
import { LastResult } from '../plan/last-result';
import { IncludedQuestions, useExportButtons } from '../plan/plan-files';
import { QuestionLink } from '../plan/question-links';
import { PEAK_RATE_ID } from '../plan/scenario-inputs';
import type { Evaluation } from './evaluate';

const OtherConfiguration = onDemand(async () => (await import('./other-configuration')).OtherConfiguration);

/** The tuning is entered under its own question, so this is the only sign here that it affects the result. */
function TunedNote({ plan }: { plan: Plan }): ReactElement | null {
  const facts = tuningFacts(plan.scenario);
  if (facts.length === 0) return null;
  return (
    <Text size="sm">
      <b>Tuned.</b> {facts.map(([label, value]) => `${label}: ${value}. `)}
      <QuestionLink name="tuning">Change the tuning</QuestionLink>
    </Text>
  );
}

/** For a device that may not fit. */
function NextSteps({ plan, update }: { plan: Plan; update: Update }): ReactElement {
  const { device, scenario } = plan;
  const inspects = device.ips !== null || (device.firewall === null && inspectionClaim(device) !== null);
  return (
    <Group gap="md" role="group" aria-label="Next steps">
      {lackedBy(device, neededFeatures(scenario)).length > 0 && <OtherConfiguration plan={plan} update={update} />}
      {inspects && <QuestionLink name="tuning">See what would make it fit</QuestionLink>}
      {inspects && <QuestionLink name="cluster">Size a cluster of these</QuestionLink>}
      <QuestionLink name="compare" onClick={() => update(withDeviceFeatures)}>
        Find a device that fits
      </QuestionLink>
    </Group>
  );
}

function Overview({ report, plan, update }: { report: Report; plan: Plan | null; update: Update }): ReactElement {
  const { deviceName, evidence, trafficName, summary, warnings, figures, load } = report;
  const { headlines, verdict, growth, limit } = summary;
  const needed = plan ? neededFeatures(plan.scenario) : [];
  return (
    <Stack gap="sm">
      <Text size="sm">
        <b>{deviceName}</b> on {explained(trafficName)} <EvidenceBadge evidence={evidence} />
      </Text>
      {needed.length > 0 && (
        <Text size="sm">
          <b>Must be switched on:</b> {explained(featureList(needed))}
        </Text>
      )}
      {plan && <TunedNote plan={plan} />}
      <Headlines headlines={headlines} />
      {!verdict && (
        <Text size="sm" c="dimmed">
          Under Demand, {load && 'choose a moment to size for or '}
          <Anchor href={`#${PEAK_RATE_ID}`} underline="always" inherit>
            enter your peak rate
          </Anchor>{' '}
          to see whether it fits.
        </Text>
      )}
      {verdict && <VerdictAlert {...verdict} />}
      {plan && verdict && verdict.code !== 'fits' && <NextSteps plan={plan} update={update} />}
      {growth && (
        <Text size="sm">
          <b>With growth:</b> {growth}
        </Text>
      )}
      <Warnings warnings={warnings} />
      <Figures facts={figures.facts} />
      <Text size="sm">
        <b>Limited by:</b> {explained(limit)}
      </Text>
    </Stack>
  );
}

function Folded({ block, title = titleOf(block) ?? '' }: { block: Block; title?: string }): ReactElement {
  return (
    <Fold title={title}>
      <BlockContent block={block} />
    </Fold>
  );
}

const Details = memo(function Details({ report }: { report: Report }): ReactElement {
  const { capacity, vendorQuestions, load, costs, assumptions, workings, inputs } = report;
  return (
    <Stack gap="sm">
      <BlockContent block={capacity} />
      <TitledBlock block={vendorQuestions} />
      {load && (
        <Section title={load.title}>
          {load.blocks.map((block) => (
            <BlockContent key={block.type} block={block} />
          ))}
        </Section>
      )}
      {/* The page's own text has curly apostrophes. */}
      <TitledBlock block={{ ...costs, title: costs.title.replace("'", '’') }} />
      <Section title={WORKINGS_TITLE}>
        <Folded block={assumptions} title={formatCount(assumptions.lines.length, 'assumption')} />
        {[...workings, ...inputs].map((block) => (
          <Folded key={titleOf(block)} block={block} />
        ))}
      </Section>
    </Stack>
  );
});

export function ResultPanel({ evaluation, ...editing }: DraftProps & { evaluation: Evaluation }): ReactElement {
  const { plan, report, obstacle } = evaluation;
  const exporter = useExportButtons(plan && report && { plan, name: plan.name });
  return (
    <Panel title="Result" actions={exporter.buttons}>
      <IncludedQuestions {...editing} />
      <ErrorAlert error={obstacle ?? exporter.error} />
      <LastResult isValid={plan !== null} result={report}>
        {(shown) => (
          <>
            <Overview report={shown} plan={plan} update={editing.update} />
            <Details report={shown} />
          </>
        )}
      </LastResult>
    </Panel>
  );
}
