/** Takes dropped files, shows how the reading goes, and asks what they leave open. */
import { Button, Group, Progress, Stack, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import type { Answers } from '../../../shared/base/ambiguity';
import { DEFAULT_IMPORT_SETTINGS, type ImportSettings } from '../../../shared/import/settings';
import { DropZone } from '../../components/drop-zone';
import { ErrorAlert } from '../../components/error-alert';
import { onDemand } from '../../components/on-demand';
import type { Import } from '../../import/use-import';

const ImportQuestion = onDemand(async () => (await import('./import-question')).ImportQuestion);

function ImportProgress({ fraction, onCancel }: { fraction: number; onCancel: () => void }): ReactElement {
  return (
    <Group gap="xs">
      <Text size="sm">Reading… {Math.floor(fraction * 100)}%</Text>
      <Progress aria-label="Import progress" value={fraction * 100} flex={1} transitionDuration={100} />
      <Button variant="default" size="xs" onClick={onCancel}>
        Cancel
      </Button>
    </Group>
  );
}

interface FileSourceProps {
  importer: Import;
  /** Of the last import. Those that describe the network carry over to the next. */
  settings: ImportSettings | undefined;
}

export function FileSource({ importer, settings = DEFAULT_IMPORT_SETTINGS }: FileSourceProps): ReactElement {
  const { progress, error, asked, start } = importer;
  const { timeouts, mtuBytes } = settings;
  const answer = (answers: Answers): void => {
    if (!asked) return;
    const { request, file, question } = asked;
    // Tables dropped together have one layout, but each of Wireshark's tabs has its own transport.
    const names = question.kind === 'columns' ? request.files.map(({ name }) => name) : [file];
    start({ ...request, answers: new Map([...request.answers, ...names.map((name) => [name, answers] as const)]) });
  };
  return (
    <Stack gap="sm">
      <DropZone
        title="Drop a capture, a flow export or a firewall log here"
        hint="pcap, pcapng, Wireshark, tshark, nfdump, Zeek, Suricata, AWS, FortiGate, PAN-OS, conntrack or any flow CSV, also as gzip, or a traffic table in CSV or XLSX. It is read in this browser, and nothing is uploaded."
        buttonLabel="Choose files"
        pasteLabel="Or paste a traffic table here, with its header"
        onFiles={(files) =>
          start({ files, settings: { ...DEFAULT_IMPORT_SETTINGS, timeouts, mtuBytes }, answers: new Map() })
        }
      />
      {progress !== null && <ImportProgress fraction={progress} onCancel={importer.cancel} />}
      <ErrorAlert error={error} />
      {asked && (
        <ImportQuestion
          file={asked.file}
          question={asked.question}
          answers={asked.request.answers.get(asked.file)}
          onAnswer={answer}
        />
      )}
    </Stack>
  );
}
