/** Offers the unsaved work that was replaced. */
import { Anchor, Group, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { deviceName } from '../../shared/devices/sheet';
import type { DeviceChoice, Draft, TrafficChoice } from './draft';

interface GoBackProps<Choice> {
  choices: readonly Choice[] | undefined;
  nameOf: (choice: Choice) => string;
  onPick: (choice: Choice) => void;
}

function GoBack<Choice>({ choices = [], nameOf, onPick }: GoBackProps<Choice>): ReactElement | null {
  if (choices.length === 0) return null;
  return (
    <Group gap="xs" style={{ rowGap: 4 }}>
      <Text size="sm" c="dimmed">
        Replaced:
      </Text>
      {choices.map((choice, index) => (
        <Anchor key={index} component="button" size="sm" underline="always" ta="left" onClick={() => onPick(choice)}>
          Go back to {nameOf(choice)}
        </Anchor>
      ))}
    </Group>
  );
}

export function EarlierTraffic({
  draft,
  onPick,
}: {
  draft: Draft;
  onPick: (choice: TrafficChoice) => void;
}): ReactElement {
  const nameOf = ({ traffic, trafficState }: TrafficChoice): string =>
    `${traffic.name}${trafficState === 'edited' ? ' as edited' : ''}`;
  return <GoBack choices={draft.earlierTraffic} nameOf={nameOf} onPick={onPick} />;
}

export function EarlierDevices({
  draft,
  onPick,
}: {
  draft: Draft;
  onPick: (choice: DeviceChoice) => void;
}): ReactElement {
  const nameOf = ({ device, deviceFrom }: DeviceChoice): string =>
    `${deviceName(device).trim() || 'the new device'}${deviceFrom ? ' as edited' : ''}`;
  return <GoBack choices={draft.earlierDevices} nameOf={nameOf} onPick={onPick} />;
}
