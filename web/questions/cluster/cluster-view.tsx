import { Checkbox, NativeSelect, SimpleGrid, Stack, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import type { Answer } from '../../../shared/explain/answer';
import type { Plan } from '../../../shared/plans/plan';
import { HASHES, RETURN_PATHS } from '../../../shared/questions/choices';
import { clusterAnswer } from '../../../shared/questions/cluster/answer';
import { clusterSettingsSchema, type ClusterSettings } from '../../../shared/questions/cluster/schema';
import { HASH_LABELS } from '../../../shared/questions/cluster/wording';
import { Fold } from '../../components/fold';
import { partUpdater, type ViewProps } from '../../planner/views';
import { PartPanel } from '../part-panel';
import { NumberGroup, type SettingsProps } from './number-group';

const answerOf = (plan: Plan): Answer => clusterAnswer(plan, plan.parts.cluster);

const RETURN_PATH_LABELS: Record<ClusterSettings['returnPath'], string> = {
  none: 'Nothing, or the sheet includes it',
  packets: 'Whole packets (inline)',
  acknowledgements: 'Acknowledgements (inline)',
};

const SWITCHES = {
  spare: { label: 'Add a spare', description: 'One more sensor, for when another fails' },
  coverLowEnd: { label: 'Size for the low end', description: 'In case a sensor is slower than predicted' },
  earlyFiltering: { label: 'Early filtering', description: 'Packets without payload skip the sensors' },
  localityBuffering: { label: 'Locality buffers', description: 'Packets of one kind are sent in batches' },
};

const USUAL = clusterSettingsSchema.parse({});
const OPTIONS = ['earlyFiltering', 'localityBuffering', 'hash', 'returnPath'] as const;

function Switch({ field, settings, change }: SettingsProps & { field: keyof typeof SWITCHES }): ReactElement {
  return (
    <Checkbox
      {...SWITCHES[field]}
      checked={settings[field]}
      onChange={({ target }) => change({ [field]: target.checked })}
    />
  );
}

function SplitterOptions(form: SettingsProps): ReactElement {
  const { settings, change } = form;
  return (
    <Fold title="The splitter’s options" mustShow={OPTIONS.some((field) => settings[field] !== USUAL[field])}>
      <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="xs" mb="xs">
        <Switch {...form} field="earlyFiltering" />
        <Switch {...form} field="localityBuffering" />
        <NativeSelect
          label="The splitter sorts flows by"
          data={HASHES.map((value) => ({ value, label: HASH_LABELS[value] }))}
          value={settings.hash}
          onChange={({ target }) => change({ hash: HASHES[target.selectedIndex] })}
        />
        <NativeSelect
          label="Sensors send back"
          data={RETURN_PATHS.map((value) => ({ value, label: RETURN_PATH_LABELS[value] }))}
          value={settings.returnPath}
          onChange={({ target }) => change({ returnPath: RETURN_PATHS[target.selectedIndex] })}
        />
      </SimpleGrid>
    </Fold>
  );
}

export function ClusterView(props: ViewProps): ReactElement {
  const form = { settings: props.draft.parts.cluster, change: partUpdater(props.update, 'cluster') };
  return (
    <PartPanel {...props} name="cluster" answerOf={answerOf}>
      <Text size="sm">
        When one device is not enough, a splitter shares the traffic among several, called sensors. Each flow goes to
        just one of them, so the busiest sensor sets the limit.
      </Text>
      <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="xs">
        <Switch {...form} field="spare" />
        <Switch {...form} field="coverLowEnd" />
      </SimpleGrid>
      <Stack gap={4}>
        <SplitterOptions {...form} />
        <NumberGroup {...form} title="Batch sizes, delay and one flow" />
        <NumberGroup {...form} title="Percentages from hardware of 2003 to 2005" />
      </Stack>
    </PartPanel>
  );
}
