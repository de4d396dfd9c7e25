/** The traffic of a typical site, from no more than its kind, its users and the demand. */
import { formatBitRate, formatCount } from '../../../shared/base/format';
import { PRESETS } from '../../../shared/catalogue/presets';
import { siteProfile, siteSchema } from '../../../shared/traffic/estimates';
import { SITES } from '../../../shared/traffic/sites';
import { trafficChoice, type Draft, type TrafficChoice, type TypedSite } from '../../planner/draft';
import { replaceTraffic, trafficIn } from '../../planner/replacing';

/** The demand is the peak, so the link is taken to be one that it just fills. Without either figure, it is the kind's usual mix. */
function trafficOf({ kind, users }: TypedSite, demand: number | null): TrafficChoice | null {
  const { label, user, returnShare, bitsPerSecondPerUser } = SITES[kind];
  const linkBitsPerSecond = demand && users !== null ? demand / (1 + returnShare) : null;
  const usersOrAsMany = users ?? (demand && Math.max(1, Math.round(demand / bitsPerSecondPerUser)));
  const { data } = siteSchema.safeParse({ site: kind, users: usersOrAsMany, linkBitsPerSecond });
  const usual = PRESETS.find(({ id }) => id === kind);
  if (!data) return usual && users === null ? trafficChoice(usual.document, usual) : null;
  const name = `${label}${users ? ` with ${formatCount(users, user)}` : ''}${demand ? `, peaking at ${formatBitRate(demand)}` : ''}`;
  return trafficChoice({ ...siteProfile(data), name }, null);
}

/** While a figure is at fault, the traffic stays as it is. */
export function withSite(draft: Draft, { kind, users }: Omit<TypedSite, 'replaced'>): Partial<Draft> {
  const site = { kind, users, replaced: draft.site?.replaced ?? trafficIn(draft) };
  const traffic = trafficOf(site, draft.scenario.demandBitsPerSecond);
  return { ...(traffic && replaceTraffic(draft, traffic)), site };
}

export function usersFault(users: number | null): string | undefined {
  return siteSchema.shape.users.safeParse(users).error?.issues[0]?.message;
}
