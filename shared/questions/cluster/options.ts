/** Each option's gain and price, whether it is chosen or not. */
import type { Origin } from '../../base/schema';
import { OPTION_NAMES, type ClusterSettings, type Delay, type OptionEffect } from './schema';
import { framesReaching, relativeTime, type Sensor } from './sensor';
import { delayOf, smallestSize, type Design } from './size';
import { localityMemoryBytes, splitterMemoryBytes } from './splitter';

type Name = OptionEffect['name'];
type Change = Partial<ClusterSettings>;

const CHANGES: Record<Name, { on: Change; off: Change }> = {
  'return-packets': { on: { returnPath: 'packets' }, off: { returnPath: 'none' } },
  acknowledgements: { on: { returnPath: 'acknowledgements' }, off: { returnPath: 'packets' } },
  'early-filtering': { on: { earlyFiltering: true }, off: { earlyFiltering: false } },
  'locality-buffers': { on: { localityBuffering: true }, off: { localityBuffering: false } },
};

export const NO_OPTIONS = { returnPath: 'none', earlyFiltering: false, localityBuffering: false } as const;

export function chosenOptions({ returnPath, earlyFiltering, localityBuffering }: ClusterSettings): Name[] {
  const isChosen: Record<Name, boolean> = {
    'return-packets': returnPath === 'packets',
    acknowledgements: returnPath === 'acknowledgements',
    'early-filtering': earlyFiltering,
    'locality-buffers': localityBuffering,
  };
  return OPTION_NAMES.filter((name) => isChosen[name]);
}

export function hasTransmitCosts({ sheet: { ips } }: Sensor): boolean {
  return Boolean(ips?.transmitPerFrameSeconds && ips.transmitPerByteSeconds);
}

function originOf(name: Name, sensor: Sensor): Origin {
  if (name === 'locality-buffers') return 'assumed';
  const isAssumed = name === 'early-filtering' ? sensor.sheet.ips?.timed === 'detection' : !hasTransmitCosts(sensor);
  return isAssumed ? 'assumed' : 'derived';
}

type Price = Pick<OptionEffect, 'delaySeconds' | 'memoryBytes' | 'filteredPacketShare'>;

function priceOf(name: Name, design: Design, sensors: number | null): Price {
  const { sensor, settings } = design;
  const free = { delaySeconds: 0, memoryBytes: 0, filteredPacketShare: null };
  const delay = (part: keyof Delay): number | null => sensors && delayOf(design, sensors)[part];
  if (name === 'early-filtering') {
    return { ...free, filteredPacketShare: 1 - framesReaching(sensor, settings).packets / sensor.work.packets };
  }
  if (name === 'acknowledgements') {
    const memoryBytes = splitterMemoryBytes(sensor.demandBitsPerSecond, settings.maxDelaySeconds);
    return { ...free, delaySeconds: delay('acknowledgementSeconds'), memoryBytes };
  }
  if (name === 'return-packets') return free;
  const memoryBytes = sensors && localityMemoryBytes(sensors, settings);
  return { ...free, delaySeconds: delay('localitySeconds'), memoryBytes };
}

export function optionEffects(design: Design): OptionEffect[] {
  const { sensor, settings } = design;
  if (!sensor.transmit) return [];
  const changed = (change: Change): Design => ({ ...design, settings: { ...settings, ...change } });
  return OPTION_NAMES.map((name) => {
    const [on, off] = [changed(CHANGES[name].on), changed(CHANGES[name].off)];
    const { sensors } = smallestSize(on);
    const timeOf = (variant: Design): number => relativeTime(sensor, variant.settings, sensors ?? Infinity);
    return {
      name,
      isChosen: chosenOptions(settings).includes(name),
      gain: timeOf(off) / timeOf(on) - 1,
      origin: originOf(name, sensor),
      workingSensors: sensors,
      workingSensorsWithout: smallestSize(off).sensors,
      ...priceOf(name, on, sensors),
    };
  });
}
