import { Group, Tabs, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { observedFacts, rateFacts } from '../../../shared/report/tables';
import { MAX_PAGE_SIZE } from '../../../shared/stored';
import { PRESETS } from '../../../shared/traffic/presets';
import type { Profile } from '../../../shared/traffic/profile';
import { profiles } from '../../api/client';
import { READ_ONLY, useList } from '../../api/queries';
import { Figures } from '../../components/figures';
import { onDemand } from '../../components/on-demand';
import { Panel } from '../../components/panel';
import type { ImportRequest } from '../../import/messages';
import { useImport } from '../../import/use-import';
import { withTraffic, type Draft, type Update } from '../draft';
import { useHasFaultUnder } from '../fields';
import { Picker } from '../picker';
import { SaveButtons } from '../save-buttons';
import { FileSource } from './file-source';
import { MixEditor } from './mix-editor';
import { ReadSettings } from './read-settings';

const PRESET_CHOICES = PRESETS.map(({ id, group, document }) => ({ id, group, name: document.name }));

const SiteForm = onDemand(async () => (await import('./site-form')).SiteForm);
const CountersForm = onDemand(async () => (await import('./counters-form')).CountersForm);
const SeriesCharts = onDemand(async () => (await import('./series-charts')).SeriesCharts);

export function TrafficPanel({ draft, update }: { draft: Draft; update: Update }): ReactElement {
  const { traffic, trafficFrom } = draft;
  const saved = useList(profiles, { builtIn: false, limit: MAX_PAGE_SIZE });
  const isMixUsable = !useHasFaultUnder('traffic.classes');
  const entries = saved.data?.items ?? [];
  /** The files behind the present traffic, which can be read again with other settings. */
  const [imported, setImported] = useState<(ImportRequest & Pick<Profile, 'source'>) | null>(null);
  const importer = useImport((profile, request) => {
    const isReread = request.files === imported?.files;
    setImported(profile.observed && { ...request, source: profile.source });
    update((current) => withTraffic(isReread ? { ...profile, name: current.traffic.name } : profile, null));
  });
  const pick = useMutation({
    ...READ_ONLY,
    mutationFn: async (id: string) => PRESETS.find((preset) => preset.id === id) ?? profiles.get(id),
    onMutate: importer.cancel,
    onSuccess(entry) {
      setImported(null);
      update(() => withTraffic(entry.document, entry));
    },
  });
  const takeEstimate = (profile: Profile): void => {
    importer.cancel();
    setImported(null);
    update(() => withTraffic(profile, null));
  };
  /** The tabs opened so far, the present one last. A form is fetched when first opened, and then keeps what was typed. */
  const [opened, setOpened] = useState<(string | null)[]>(['file']);
  const openTab = (tab: string | null): void => setOpened([...opened.filter((other) => other !== tab), tab]);

  return (
    <Panel title="1. Traffic">
      <Group>
        <Picker
          label="Preset or saved profile"
          choices={[...entries.map((entry) => ({ ...entry, group: 'Saved profiles' })), ...PRESET_CHOICES]}
          pickedId={trafficFrom?.id}
          onPick={pick.mutate}
          error={pick.error ?? saved.error}
        />
      </Group>
      <Tabs value={opened.at(-1)} onChange={openTab}>
        <Tabs.List mb="sm" aria-label="Where the traffic comes from">
          <Tabs.Tab value="file">From a file</Tabs.Tab>
          <Tabs.Tab value="counters">From counters</Tabs.Tab>
          <Tabs.Tab value="site">From users and link</Tabs.Tab>
        </Tabs.List>
        <Tabs.Panel value="file">
          <FileSource importer={importer} settings={imported?.settings} />
        </Tabs.Panel>
        <Tabs.Panel value="counters">
          {opened.includes('counters') && <CountersForm onProfile={takeEstimate} />}
        </Tabs.Panel>
        <Tabs.Panel value="site">{opened.includes('site') && <SiteForm onProfile={takeEstimate} />}</Tabs.Panel>
      </Tabs>
      {traffic.observed && (
        <Group justify="space-between" align="flex-end" gap="xs">
          <Figures facts={[...(isMixUsable ? rateFacts(traffic) : []), ...observedFacts(traffic)]} />
          {/* Reading the files again would undo any edit to the classes. */}
          {imported?.source === traffic.source && traffic.importSettings && (
            <ReadSettings
              settings={imported.settings}
              applied={traffic.importSettings}
              onChange={(settings) => importer.start({ files: imported.files, answers: imported.answers, settings })}
            />
          )}
        </Group>
      )}
      {traffic.timeSeries && <SeriesCharts series={traffic.timeSeries} />}
      <MixEditor
        profile={traffic}
        demandBitsPerSecond={draft.scenario.demandBitsPerSecond}
        onChange={(changed) => update(() => ({ traffic: changed }))}
      />
      {traffic.source && (
        <Text size="xs" c="dimmed">
          Source: {traffic.source}
        </Text>
      )}
      <SaveButtons
        collection={profiles}
        path="traffic"
        document={traffic}
        from={trafficFrom}
        entries={entries}
        onSaved={(pin) => update(() => ({ trafficFrom: pin }))}
        onOpen={pick.mutate}
      />
    </Panel>
  );
}
