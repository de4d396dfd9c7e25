/** Gives a draft other traffic or another device. Unsaved work that this replaces is set aside, and offered back. */
import { Anchor, Group, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { PRESETS } from '../../shared/catalogue/presets';
import { deviceName } from '../../shared/devices/sheet';
import { trafficChoice, type DeviceChoice, type Draft, type TrafficChoice } from './draft';

/** A recording's profile can be large, and the tab's storage is small. */
const MAX_SET_ASIDE = 3;

/**
 * These warnings mark a profile that was estimated from a few figures.
 * It is easy to make again, so it is not set aside.
 */
const ESTIMATE_WARNINGS = ['assumed-traffic', 'counter-reading'];

/** The latest few choices, without repeats and without the one that is now in use. */
function setAside<Choice>(choices: Choice[], inUse: Choice, documentOf: (choice: Choice) => unknown): Choice[] {
  const [used, ...texts] = [inUse, ...choices].map((choice) => JSON.stringify(documentOf(choice)));
  return choices.filter((_, at) => texts[at] !== used && texts.indexOf(texts[at] ?? '') === at).slice(0, MAX_SET_ASIDE);
}

export function trafficIn({ traffic, trafficFrom, trafficState }: TrafficChoice): TrafficChoice {
  return { traffic, trafficFrom, trafficState };
}

function deviceIn({ device, deviceFrom, isDeviceEdited }: DeviceChoice): DeviceChoice {
  return { device, deviceFrom, isDeviceEdited };
}

export function replaceTraffic(draft: Draft, next: TrafficChoice): Partial<Draft> {
  const { traffic, trafficFrom, trafficState, earlierTraffic = [] } = draft;
  const isEstimate = !traffic.observed && traffic.warnings.some(({ code }) => ESTIMATE_WARNINGS.includes(code));
  const isUnsaved = trafficState === 'edited' || (trafficFrom === null && !isEstimate);
  const earlier = isUnsaved ? [trafficIn(draft), ...earlierTraffic] : earlierTraffic;
  return { ...trafficIn(next), site: undefined, earlierTraffic: setAside(earlier, next, (choice) => choice.traffic) };
}

export function replaceDevice(draft: Draft, next: DeviceChoice): Partial<Draft> {
  const { device, deviceFrom, isDeviceEdited, earlierDevices = [] } = draft;
  const isUnsaved = isDeviceEdited || (deviceFrom === null && device.model !== '');
  const earlier = isUnsaved ? [deviceIn(draft), ...earlierDevices] : earlierDevices;
  return { ...deviceIn(next), earlierDevices: setAside(earlier, next, (choice) => choice.device) };
}

/** Someone who starts with a comparison expects it on everyday traffic, and not on a paper's test mix. */
export function readyToCompare(draft: Draft): Draft {
  const office = PRESETS.find(({ id }) => id === 'office');
  if (!office || draft.trafficState !== 'example') return draft;
  return { ...draft, ...replaceTraffic(draft, trafficChoice(office.document, office)) };
}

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
