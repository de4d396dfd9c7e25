import { Table, Text } from '@mantine/core';
import { useMemo, type ReactElement } from 'react';
import { deviceName, type Sheet } from '../../shared/devices/sheet';
import { formatBitRate, UNKNOWN } from '../../shared/format';
import { predictOrNull } from '../../shared/model/predict';
import type { Prediction } from '../../shared/model/prediction';
import { boundOf, summarise } from '../../shared/report/summary';
import type { UploadPreview } from '../../shared/stored';
import { PRESETS } from '../../shared/traffic/presets';
import { EvidenceBadge } from '../components/evidence-badge';
import { TableScroll } from '../components/table-scroll';
import { TextLink } from '../components/text-link';
import { explainer } from '../glossary/explain';
import { usePaged } from './use-paged';

type Item = UploadPreview['items'][number];

/** Between them: a real mix, small packets, short flows and long flows. */
const SHOWN_IDS = ['office', 'imix', 'rfc9411-connections-1k', 'rfc9411-throughput-64k'];
const SHOWN_PRESETS = PRESETS.filter(({ id }) => SHOWN_IDS.includes(id));

function changeOf({ change, version, withdrawn }: Item): string {
  const label = { new: 'New', version: `New version (${version})`, unchanged: 'Unchanged' }[change];
  return withdrawn === null ? label : `${label}, hidden until an administrator reinstates it`;
}

function Capacity({ prediction }: { prediction: Prediction }): ReactElement {
  const [low, high] = [prediction.range.lowBitsPerSecond, prediction.range.highBitsPerSecond];
  return (
    <>
      {summarise(prediction).capacity}
      {low < high && !boundOf(prediction) && (
        <Text size="xs" c="dimmed">
          {formatBitRate(low, 2)} to {formatBitRate(high, 2)}
        </Text>
      )}
    </>
  );
}

function PreviewRow({
  sheet,
  item,
  isStored,
}: {
  sheet: Sheet;
  item: Item | undefined;
  isStored: boolean;
}): ReactElement {
  const predictions = useMemo(() => SHOWN_PRESETS.map(({ document }) => predictOrNull(sheet, document)), [sheet]);
  const name = item?.name ?? deviceName(sheet);
  return (
    <Table.Tr>
      <Table.Td>
        {isStored ? (
          <>
            <TextLink to={`/devices/${item?.id}`}>{name}</TextLink>
            {' · '}
            <TextLink to={`/?device=${item?.id}`}>Plan with it</TextLink>
          </>
        ) : (
          name
        )}
      </Table.Td>
      <Table.Td>
        <EvidenceBadge evidence={(item ?? sheet).evidence} />
      </Table.Td>
      <Table.Td>{item ? changeOf(item) : '–'}</Table.Td>
      {predictions.map((prediction, index) => (
        <Table.Td key={index} className="numeric">
          {prediction ? <Capacity prediction={prediction} /> : UNKNOWN}
        </Table.Td>
      ))}
    </Table.Tr>
  );
}

interface PreviewTableProps {
  sheets: readonly Sheet[];
  /** What the server makes of each sheet, once it has said. */
  items: readonly Item[] | undefined;
  isStored: boolean;
}

export function PreviewTable({ sheets, items, isStored }: PreviewTableProps): ReactElement {
  const { shown, start, pager } = usePaged(sheets, 20, 'sheets');
  const explain = explainer();
  return (
    <>
      <TableScroll label="What the sheets predict">
        <Table miw={900}>
          <Table.Thead>
            <Table.Tr>
              <Table.Th miw={200}>Device</Table.Th>
              <Table.Th>Evidence</Table.Th>
              <Table.Th>Change</Table.Th>
              {SHOWN_PRESETS.map(({ id, document }) => (
                <Table.Th key={id} ta="right" w={170}>
                  {explain(document.name)}
                </Table.Th>
              ))}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {shown.map((sheet, index) => (
              <PreviewRow key={start + index} sheet={sheet} item={items?.[start + index]} isStored={isStored} />
            ))}
          </Table.Tbody>
        </Table>
      </TableScroll>
      {pager}
    </>
  );
}
