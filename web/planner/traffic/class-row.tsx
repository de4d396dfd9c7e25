/** One class of the traffic mix, as a row of inputs. */
import { Button, Group, NativeSelect, Table, Text } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { sumBy } from '../../../shared/base/collections';
import { formatBytes, formatCount } from '../../../shared/base/format';
import { BUILT_IN_CLASSES, classKey, TRANSPORT_LABELS, TRANSPORTS } from '../../../shared/traffic/classes';
import { MIN_FRAME_BYTES } from '../../../shared/traffic/framing';
import { bucketsOf, meanFrameOf, meanWork, packetsOf } from '../../../shared/traffic/mix';
import { amountField, type MixBy, type TrafficClass, type TypedFlow } from '../../../shared/traffic/profile';
import {
  bucketOfTypedFlow,
  DEFAULT_ACKS_PER_DATA_PACKET,
  DEFAULT_SEGMENT_BYTES,
} from '../../../shared/traffic/typed-flow';
import { transportSchema } from '../../../shared/traffic/work';
import type { RowProps } from '../../fields/editable-rows';
import { ClassNameField, NumberField, useHasFaultUnder } from '../../fields/fields';
import { BYTES, COUNT, PER_SECOND, PERCENT, RATIO, SECONDS, type Notation } from '../../fields/notations';

type SizeBy = 'packets' | 'bytes' | 'buckets';

function sizeByOf({ typed }: TrafficClass): SizeBy {
  if (!typed) return 'buckets';
  return typed.flowBytes === null ? 'packets' : 'bytes';
}

const NO_FLOW: TypedFlow = {
  packetsPerFlow: null,
  packetBytes: null,
  flowBytes: null,
  segmentBytes: null,
  sizeSpread: null,
  controlPackets: null,
  acksPerDataPacket: null,
  transactions: null,
  durationSeconds: null,
};

/** Leaves room for rounding up to whole data packets. */
const PACKETS_TOLERANCE = 0.02;

/** Restates a class's mean flow as packets or as bytes. A spread of sizes is reduced to its mean. */
function withSizeBy(row: TrafficClass, sizeBy: Exclude<SizeBy, 'buckets'>): TrafficClass {
  const buckets = bucketsOf(row);
  const mean = meanWork(buckets);
  const hasDurations = buckets.every(({ durationSeconds }) => durationSeconds !== null);
  const kept: TypedFlow = row.typed ?? {
    ...NO_FLOW,
    controlPackets: row.transport === 'tcp' ? mean.controlPackets : null,
    durationSeconds: hasDurations ? sumBy(buckets, (bucket) => bucket.share * (bucket.durationSeconds ?? 0)) : null,
  };
  const { controlPackets, acksPerDataPacket, transactions, durationSeconds } = kept;
  const size =
    sizeBy === 'packets'
      ? { packetsPerFlow: packetsOf(mean), packetBytes: Math.max(MIN_FRAME_BYTES, meanFrameOf(mean)) }
      : {
          flowBytes: Math.round(mean.payloadBytes),
          segmentBytes:
            mean.dataPackets > 0 ? Math.ceil(mean.payloadBytes / Math.ceil(mean.dataPackets)) || null : null,
        };
  const typed = { ...NO_FLOW, controlPackets, acksPerDataPacket, transactions, durationSeconds, ...size };
  // The usual rule for control packets would turn a lone SYN, say, into a whole connection.
  const restated = bucketOfTypedFlow(typed, row.transport);
  const hasOtherPackets = Math.abs(packetsOf(restated) / packetsOf(mean) - 1) > PACKETS_TOLERANCE;
  if (row.transport === 'tcp' && hasOtherPackets) {
    typed.controlPackets = Math.max(0, packetsOf(mean) - restated.dataPackets);
  }
  return { ...row, buckets: null, typed };
}

/** The rows that were added here, for as long as nobody has chosen their transport. */
const undecided = new WeakSet<TrafficClass>();

/**
 * An added row takes the usual transport of a built-in class, unless one was chosen for it.
 * That follows from the whole name alone, so the "dns" on the way to "dns_over_tls" leaves no trace.
 */
function withUsualTransport(row: TrafficClass): TrafficClass {
  const added = { ...row, transport: BUILT_IN_CLASSES.get(classKey(row.name))?.transport ?? 'tcp' };
  undecided.add(added);
  return added;
}

/** It starts with no share of the mix, so that adding it does not move the result. */
export function newClass(mixBy: MixBy): TrafficClass {
  return withUsualTransport({
    name: 'tls',
    transport: 'tcp',
    share: null,
    flowsPerSecond: null,
    [amountField(mixBy)]: 0,
    origin: 'assumed',
    typed: { ...NO_FLOW, flowBytes: 64_000 },
    buckets: null,
  });
}

const TYPED_FIELDS: Record<keyof TypedFlow, { name: string; notation: Notation; whenEmpty?: string }> = {
  packetsPerFlow: { name: 'packets per flow', notation: COUNT },
  packetBytes: { name: 'bytes per packet', notation: BYTES },
  flowBytes: { name: 'bytes per flow', notation: BYTES },
  segmentBytes: { name: 'bytes per segment', notation: BYTES, whenEmpty: String(DEFAULT_SEGMENT_BYTES) },
  sizeSpread: { name: 'size spread (lognormal σ)', notation: RATIO, whenEmpty: 'none' },
  controlPackets: { name: 'control packets per flow', notation: COUNT, whenEmpty: 'worked out' },
  acksPerDataPacket: { name: 'ACKs per data packet', notation: RATIO, whenEmpty: String(DEFAULT_ACKS_PER_DATA_PACKET) },
  transactions: { name: 'transactions per flow', notation: COUNT, whenEmpty: '1' },
  durationSeconds: { name: 'seconds per flow', notation: SECONDS, whenEmpty: 'unknown' },
};

const SIZE_FIELDS = { packets: ['packetsPerFlow', 'packetBytes'], bytes: ['flowBytes', 'segmentBytes'] } as const;
const EXTRAS = ['sizeSpread', 'controlPackets', 'acksPerDataPacket', 'transactions', 'durationSeconds'] as const;

const SIZE_CHOICES: { value: SizeBy; label: string }[] = [
  { value: 'packets', label: 'Packets' },
  { value: 'bytes', label: 'Flow size' },
  { value: 'buckets', label: 'As counted' },
];

function CountedSize({ row }: { row: TrafficClass }): ReactElement {
  const buckets = bucketsOf(row);
  const mean = meanWork(buckets);
  return (
    <Text size="xs" pt={7}>
      {formatCount(packetsOf(mean), 'packet')}, {formatBytes(mean.payloadBytes)} per flow{' '}
      <Text span inherit c="dimmed">
        ({formatCount(buckets.length, 'size')})
      </Text>
    </Text>
  );
}

export function ClassRow({
  row,
  index,
  onChange,
  removeButton,
  mixBy,
}: RowProps<TrafficClass> & { mixBy: MixBy }): ReactElement {
  const { typed } = row;
  const path = `traffic.classes.${index}`;
  const label = `Class ${index + 1}`;
  const sizeBy = sizeByOf(row);
  const amount = amountField(mixBy);
  const isSet = (field: keyof TypedFlow): boolean => typed !== null && typed[field] !== null;
  const applies = (field: keyof TypedFlow): boolean =>
    field === 'sizeSpread' ? sizeBy === 'bytes' : row.transport === 'tcp' || field === 'durationSeconds';
  const extras = EXTRAS.filter((field) => applies(field) || isSet(field));
  const [wantsExtras, setWantsExtras] = useState(false);
  // A value that shapes the result is never out of sight.
  const hasExtras = extras.some(isSet);
  const showsExtras = typed !== null && (wantsExtras || hasExtras);
  const hasSize = !useHasFaultUnder(`${path}.typed`);
  const set = (changed: TrafficClass): void => onChange(undecided.has(row) ? withUsualTransport(changed) : changed);
  // A figure that the user changes is no longer what was measured.
  const change = (changed: TrafficClass): void => set({ ...changed, origin: 'assumed' });

  const typedField = (field: keyof TypedFlow, width?: number): ReactElement => {
    const { name, notation, whenEmpty } = TYPED_FIELDS[field];
    return (
      <NumberField
        key={field}
        path={`${path}.typed.${field}`}
        aria-label={`${label} ${name}`}
        description={name}
        placeholder={whenEmpty}
        isRequired={whenEmpty === undefined}
        size="xs"
        w={width}
        notation={notation}
        value={typed?.[field] ?? null}
        onChange={(value) => {
          setWantsExtras(showsExtras);
          change({ ...row, typed: typed && { ...typed, [field]: value } });
        }}
      />
    );
  };

  return (
    <>
      <Table.Tr className="row-start">
        <Table.Td>
          <ClassNameField
            path={`${path}.name`}
            aria-label={`${label} name`}
            value={row.name}
            onChange={(name) => set({ ...row, name })}
          />
        </Table.Td>
        <Table.Td>
          {typed ? (
            <NativeSelect
              aria-label={`${label} transport`}
              size="xs"
              data={TRANSPORTS.map((value) => ({ value, label: TRANSPORT_LABELS[value] }))}
              value={row.transport}
              onChange={({ target }) =>
                onChange({ ...row, transport: transportSchema.parse(target.value), origin: 'assumed' })
              }
            />
          ) : (
            <Text size="xs" pt={7} pl={10}>
              {TRANSPORT_LABELS[row.transport]}
            </Text>
          )}
        </Table.Td>
        <Table.Td>
          <NumberField
            path={`${path}.${amount}`}
            aria-label={`${label} ${mixBy === 'rate' ? 'flows per second' : 'share'}`}
            isRequired
            size="xs"
            notation={mixBy === 'rate' ? PER_SECOND : PERCENT}
            value={row[amount]}
            onChange={(value) => change({ ...row, [amount]: value })}
          />
        </Table.Td>
        <Table.Td>
          <NativeSelect
            aria-label={`${label} size given as`}
            size="xs"
            data={SIZE_CHOICES.filter(({ value }) => value !== 'buckets' || !typed)}
            disabled={!hasSize}
            value={sizeBy}
            onChange={({ target }) => change(withSizeBy(row, target.value === 'bytes' ? 'bytes' : 'packets'))}
          />
        </Table.Td>
        <Table.Td>
          {sizeBy === 'buckets' ? (
            <CountedSize row={row} />
          ) : (
            <Group gap={6} wrap="nowrap" align="flex-start">
              {SIZE_FIELDS[sizeBy].map((field) => typedField(field, 110))}
              {!hasExtras && (
                <Button
                  variant="subtle"
                  size="xs"
                  px={4}
                  flex="none"
                  aria-label={`More about class ${index + 1}`}
                  aria-expanded={showsExtras}
                  onClick={() => setWantsExtras(!wantsExtras)}
                >
                  More
                </Button>
              )}
            </Group>
          )}
        </Table.Td>
        <Table.Td>{removeButton}</Table.Td>
      </Table.Tr>
      {showsExtras && (
        <Table.Tr>
          <Table.Td colSpan={5}>
            <Group gap={6} justify="flex-end" align="flex-start" pb={6}>
              {extras.map((field) => typedField(field, 160))}
            </Group>
          </Table.Td>
        </Table.Tr>
      )}
    </>
  );
}
