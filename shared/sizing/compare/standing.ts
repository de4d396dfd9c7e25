/** Where a plan's own device stands in a comparison, which need not hold it. */
import { isSameSheet } from '../../devices/same-sheet';
import { EVIDENCE_LABELS } from '../../devices/sheet';
import { formatNumber } from '../../format';
import type { Subject } from '../../report/chapter';
import { inSentence, VERDICT_LABELS } from '../../report/summary';
import type { Facts } from '../../report/table';
import { choicesAmong } from './candidates';
import type { CompareChapter } from './chapter';
import { byMerit, rank } from './rank';
import { capacityText, featureList, NO_LEADER, shortName } from './wording';

function placeOf({ device, traffic }: Subject, { ranked, result }: CompareChapter): string {
  const choices = choicesAmong([{ id: null, version: null, document: device }], result.features);
  const [own] = rank(choices, { traffic, scenario: result.scenario });
  if (!own?.device.capacity) {
    const lacks = featureList(own?.choice.lacks ?? []);
    return `This sheet has no rank: it has no figures for ${lacks || 'this traffic'}, which the comparison needs.`;
  }
  const at = ranked.findIndex(({ choice }) => isSameSheet(choice.document, own.choice.document));
  const total = formatNumber(ranked.length);
  if (at >= 0) return `This device ranks ${formatNumber(at + 1)} of ${total}.`;
  const ahead = ranked.filter((other) => byMerit(other.device, own.device) < 0).length;
  return `This sheet is not among the ${total} that were compared. It would rank ${formatNumber(ahead + 1)}.`;
}

export function standingFacts(subject: Subject, chapter: CompareChapter): Facts {
  const [leader] = chapter.result.devices;
  const lead = leader?.capacity
    ? `${shortName(leader)}: ${VERDICT_LABELS[leader.verdict].toLowerCase()}, with a capacity of ${inSentence(capacityText(leader))}. ${EVIDENCE_LABELS[leader.evidence]}.`
    : NO_LEADER;
  return [
    ['Its rank', `${placeOf(subject, chapter)} Those that fit come first: the cheapest, or else the smallest.`],
    ['The leader', lead],
  ];
}
