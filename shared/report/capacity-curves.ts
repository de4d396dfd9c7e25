/** A device's capacity against one input, with its range. */
import type { Sheet } from '../devices/sheet';
import { formatBitRate, formatBytes, formatNumber } from '../format';
import { predictOrNull } from '../model/predict';
import type { Prediction } from '../model/prediction';
import { singleClassProfile } from '../traffic/reference';
import { COLOURS } from './charts';
import type { Axis, Curve, Curves } from './curves';
import { boundOf, type Outlook } from './summary';

export const CAPACITY_AXIS: Axis = { label: 'Capacity', format: (value) => formatBitRate(value) };

/** An end of the range that is unknown leaves a gap in its line. */
export function capacityCurves(outlooks: readonly (Outlook | null)[]): Curve[] {
  const valuesOf = (valueOf: (outlook: Outlook) => number | null): (number | null)[] =>
    outlooks.map((outlook) => outlook && valueOf(outlook));
  return [
    {
      name: 'Capacity',
      colour: COLOURS.strong,
      values: valuesOf(({ capacity }) => capacity.bitsPerSecond),
      prefixes: outlooks.map((outlook) => (outlook ? boundOf(outlook)?.prefix : undefined)),
    },
    {
      name: 'Low end',
      colour: COLOURS.range,
      isDashed: true,
      values: valuesOf(({ range, isUpperBound }) => (isUpperBound ? null : range.lowBitsPerSecond)),
    },
    {
      name: 'High end',
      colour: COLOURS.muted,
      isDashed: true,
      values: valuesOf(({ range, isLowerBound }) => (isLowerBound ? null : range.highBitsPerSecond)),
    },
  ];
}

const FLOW_BYTES = [1e3, 3e3, 1e4, 3e4, 1e5, 3e5, 1e6, 3e6, 1e7];
const FRAME_BYTES = [64, 128, 256, 512, 768, 1024, 1280, 1518];
const STREAM_PACKETS = 10_000;

/** Web pages of one size, each fetched in a second on a connection of its own. */
export function flowSizeCurves(sheet: Sheet): Curves {
  const name = sheet.features.includes('tls') ? 'tls' : 'http_text';
  const at = (flowBytes: number): Prediction | null =>
    predictOrNull(
      sheet,
      singleClassProfile(name, { name, transport: 'tcp', typed: { flowBytes, durationSeconds: 1 } }),
    );
  return {
    title: `Capacity by flow size, on ${name === 'tls' ? 'HTTPS' : 'HTTP'} fetches of one second`,
    x: { label: 'Flow size', format: formatBytes, isLogarithmic: true },
    y: CAPACITY_AXIS,
    inputs: FLOW_BYTES,
    curves: capacityCurves(FLOW_BYTES.map(at)),
  };
}

/** Long UDP streams, as a datasheet's firewall test has them. */
export function packetSizeCurves(sheet: Sheet): Curves {
  const at = (packetBytes: number): Prediction | null => {
    const typed = { packetBytes, packetsPerFlow: STREAM_PACKETS, durationSeconds: 10 };
    return predictOrNull(sheet, singleClassProfile('UDP', { name: 'udp_bulk', transport: 'udp', typed }));
  };
  return {
    title: `Capacity by packet size, on UDP flows of ${formatNumber(STREAM_PACKETS)} packets`,
    x: { label: 'Frame size', format: (bytes) => `${formatNumber(bytes)} B` },
    y: CAPACITY_AXIS,
    inputs: FRAME_BYTES,
    curves: capacityCurves(FRAME_BYTES.map(at)),
  };
}
