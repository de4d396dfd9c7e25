/** A plan as a file of its own, which gives the same numbers wherever and whenever it is opened. */
import { InputError } from '../errors';
import { parseDocument } from '../schema';
import { decodeText, looksLikeJson, parseJson } from '../tables/text';
import { planSchema, type Plan } from './plan';

/** Files of Headroom's own that are easily taken for a plan. */
const OTHER_KINDS = new Map<unknown, string>([
  ['cost-sheet', 'This is a cost sheet, not a plan. Give it as the device.'],
  ['traffic-profile', 'This is a traffic profile, not a plan. Give it as the traffic.'],
  ['report', "This is a plan's report, which holds results and not inputs. Export the plan itself."],
]);

export function readPlan(bytes: Uint8Array): Plan {
  const text = decodeText(bytes, 'a plan');
  if (!looksLikeJson(text)) throw new InputError('This file is not a plan. A plan is the JSON that Headroom exports.');
  const json = parseJson(text);
  const mistake = json instanceof Object && 'kind' in json ? OTHER_KINDS.get(json.kind) : undefined;
  if (mistake) throw new InputError(mistake);
  return parseDocument(planSchema, json);
}
