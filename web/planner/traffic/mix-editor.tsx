import { Group, NativeSelect, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { keysOf } from '../../../shared/base/collections';
import { formatBitRate, formatPercent } from '../../../shared/base/format';
import { mixOf, restateMix, totalShare, withClasses } from '../../../shared/traffic/mix';
import type { MixBy, Profile } from '../../../shared/traffic/profile';
import { explained } from '../../components/glossary';
import { EditableRows } from '../../fields/editable-rows';
import { TextField, useHasFaultUnder } from '../../fields/fields';
import { editedSource } from '../../plan/draft';
import { ClassRow, newClass } from './class-row';

const MIX_BY: Record<MixBy, { choice: string; heading: string }> = {
  flows: { choice: 'Share of flows', heading: '% of flows' },
  bytes: { choice: 'Share of bytes', heading: '% of bytes' },
  packets: { choice: 'Share of packets', heading: '% of packets' },
  rate: { choice: 'Flows per second', heading: 'Flows/s' },
};

/** What shares are scaled to when they become rates and no demand is stated. */
const FALLBACK_BITS_PER_SECOND = 100e6;

function totalOf(profile: Profile): string {
  const { bitsPerSecond } = mixOf(profile);
  if (bitsPerSecond !== null) return `These rates come to ${formatBitRate(bitsPerSecond)}.`;
  const total = totalShare(profile);
  return Math.abs(total - 1) < 0.001 ? '' : `The shares add up to ${formatPercent(total)}, and are scaled to 100%.`;
}

interface MixEditorProps {
  profile: Profile;
  demandBitsPerSecond: number | null;
  onChange: (profile: Profile) => void;
}

export function MixEditor({ profile, demandBitsPerSecond, onChange }: MixEditorProps): ReactElement {
  const isUsable = !useHasFaultUnder('traffic.classes') && profile.classes.length > 0;
  const restate = (choice: string): void => {
    const mixBy = keysOf(MIX_BY).find((key) => key === choice) ?? profile.mixBy;
    const hasDemand = demandBitsPerSecond !== null && demandBitsPerSecond > 0;
    onChange(restateMix(profile, mixBy, hasDemand ? demandBitsPerSecond : FALLBACK_BITS_PER_SECOND));
  };
  return (
    <>
      <Text size="xs" c="dimmed">
        {explained(
          'Each row is one kind of traffic: its part of the mix, and the size of a typical flow. “More” has its control packets and its duration.',
        )}
      </Text>
      <Group gap="xs" align="flex-start">
        <TextField
          path="traffic.name"
          label="Profile name"
          size="xs"
          flex="1 1 200px"
          value={profile.name}
          onChange={(name) => onChange({ ...profile, name })}
        />
        <NativeSelect
          label="Mix given as"
          size="xs"
          disabled={!isUsable}
          data={keysOf(MIX_BY).map((value) => ({ value, label: MIX_BY[value].choice }))}
          value={profile.mixBy}
          onChange={({ target }) => restate(target.value)}
        />
      </Group>
      <EditableRows
        label="Traffic classes"
        columns={[
          ['Class'],
          ['Transport', 96],
          [MIX_BY[profile.mixBy].heading, 92],
          ['Size given as', 112],
          ['Size', 270],
        ]}
        minWidth={700}
        rows={profile.classes}
        newRow={() => newClass(profile.mixBy)}
        onChange={(classes) => onChange({ ...withClasses(profile, classes), source: editedSource(profile.source) })}
        renderRow={(props) => <ClassRow {...props} mixBy={profile.mixBy} />}
        footer={
          <Text size="xs" c="dimmed">
            {isUsable && totalOf(profile)}
            {profile.timeSeries && ' Changing the classes drops the record over time.'}
          </Text>
        }
      />
    </>
  );
}
