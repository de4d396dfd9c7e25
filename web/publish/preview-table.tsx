import { Text } from '@mantine/core';
import { useMemo, type ReactElement, type ReactNode } from 'react';
import type { UploadPreview } from '../../shared/api/stored';
import { formatBitRate, UNKNOWN } from '../../shared/base/format';
import { PRESETS } from '../../shared/catalogue/presets';
import { deviceName, type Sheet } from '../../shared/devices/sheet';
import { predictOrNull } from '../../shared/explain/predict';
import { boundOf, summarise } from '../../shared/explain/summary';
import type { Profile } from '../../shared/traffic/profile';
import { EvidenceBadge } from '../components/evidence-badge';
import { ItemTable, type Column } from '../components/item-table';
import { TextLink } from '../components/text-link';
import { usePaged } from './use-paged';

type Item = UploadPreview['items'][number];

/** Between them: a real mix, small packets, short flows and long flows. */
const SHOWN_IDS = ['office', 'imix', 'rfc9411-connections-1k', 'rfc9411-throughput-64k'];
const SHOWN_PRESETS = PRESETS.filter(({ id }) => SHOWN_IDS.includes(id));

function changeOf({ change, version, withdrawn }: Item): string {
  const label = { new: 'New', version: `New version (${version})`, unchanged: 'Unchanged' }[change];
  return withdrawn === null ? label : `${label}, hidden until an administrator reinstates it`;
}

function Capacity({ sheet, traffic }: { sheet: Sheet; traffic: Profile }): ReactNode {
  const prediction = useMemo(() => predictOrNull(sheet, traffic), [sheet, traffic]);
  if (!prediction) return UNKNOWN;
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

interface Row {
  sheet: Sheet;
  item: Item | undefined;
}

function nameOf({ sheet, item }: Row): string {
  return item?.name ?? deviceName(sheet);
}

function linksTo(row: Row): ReactElement {
  return (
    <>
      <TextLink to={`/devices/${row.item?.id}`}>{nameOf(row)}</TextLink>
      {' · '}
      <TextLink to={`/?device=${row.item?.id}`}>Plan with it</TextLink>
    </>
  );
}

const COLUMNS: Column<Row>[] = [
  ['Evidence', ({ sheet, item }) => <EvidenceBadge evidence={(item ?? sheet).evidence} />],
  ['Change', ({ item }) => (item ? changeOf(item) : '–')],
  ...SHOWN_PRESETS.map(({ document }): Column<Row> => [
    document.name,
    ({ sheet }) => <Capacity sheet={sheet} traffic={document} />,
    'numeric',
  ]),
];

interface PreviewTableProps {
  sheets: readonly Sheet[];
  /** What the server makes of each sheet, once it has said. */
  items: readonly Item[] | undefined;
  isStored: boolean;
}

export function PreviewTable({ sheets, items, isStored }: PreviewTableProps): ReactElement {
  const { shown, start, pager } = usePaged(sheets, 20, 'sheets');
  const rows = shown.map((sheet, index) => ({ sheet, item: items?.[start + index] }));
  return (
    <>
      <ItemTable
        label="What the sheets predict"
        columns={[['Device', isStored ? linksTo : nameOf], ...COLUMNS]}
        items={rows}
      />
      {pager}
    </>
  );
}
