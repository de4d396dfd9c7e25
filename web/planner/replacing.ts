/** Gives a draft other traffic or another device. What existed nowhere else is set aside, so that the user can go back to it. */
import { PRESETS } from '../../shared/catalogue/presets';
import { trafficChoice, type DeviceChoice, type Draft, type TrafficChoice } from './draft';

/** A recording's profile can be large, and the tab's storage is small. */
const MAX_SET_ASIDE = 3;

/** They mark a profile that a form made from a few figures, and can make again. */
const ESTIMATE_WARNINGS = ['assumed-traffic', 'counter-reading'];

/** The latest of each, without the one that is now in use. */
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
