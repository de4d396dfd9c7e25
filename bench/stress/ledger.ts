/** Writes to a server that may fail at any moment, notes what it acknowledged, and holds the database to that. */
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { pageSchema } from '../../server/routes/api';
import { entrySchema, MAX_PAGE_SIZE, type Entry } from '../../shared/api/stored';
import { groupBy, sumBy } from '../../shared/base/collections';
import { sheetSchema } from '../../shared/devices/sheet';
import { planSchema } from '../../shared/plans/plan';
import { accepted, jsonOf, Refusal, type Answer, type Send } from './client';
import { planNumber, sheetNumber } from './documents';
import type { Trial } from './trial';

const SHEETS_PER_UPLOAD = 20;
const MOST_ROUNDS = 1_000;

/** What a round has stored before its first write, and after each: its plan's version, and its sheets. */
const STATES = [
  { version: 0, sheets: 0 },
  { version: 1, sheets: 0 },
  { version: 2, sheets: 0 },
  { version: 2, sheets: SHEETS_PER_UPLOAD },
  { version: 0, sheets: SHEETS_PER_UPLOAD },
];

interface Round {
  acknowledged: number;
  /** One more than that, where a write got no answer or one that leaves it open. */
  possible: number;
}

function planOf(round: number, version: number): object {
  return { ...planNumber(round + version), name: `Plan ${round}` };
}

function uploadOf(round: number): object[] {
  return Array.from({ length: SHEETS_PER_UPLOAD }, (_, at) => ({ ...sheetNumber(at), vendor: `Vendor ${round}` }));
}

async function allPlans(send: Send): Promise<Entry[]> {
  const entries: Entry[] = [];
  for (;;) {
    const { items } = jsonOf(
      pageSchema(entrySchema),
      await send('GET', `/plans?limit=${MAX_PAGE_SIZE}&offset=${entries.length}`),
    );
    if (items.length === 0) return entries;
    entries.push(...items);
  }
}

async function isWhole(send: Send, round: number, { id, version }: Entry): Promise<boolean> {
  for (let each = 1; each <= version; each++) {
    const answer = await send('GET', `/plans/${id}@${each}`);
    if (answer.status !== 200) return false;
    const { document } = jsonOf(z.object({ document: planSchema }), answer);
    if (!isDeepStrictEqual(document, planOf(round, each))) return false;
  }
  return true;
}

export class Ledger {
  private readonly rounds: Round[] = [];

  private get acknowledged(): number {
    return sumBy(this.rounds, ({ acknowledged }) => acknowledged);
  }

  /** The writes that got no answer, or one that leaves their fate open. */
  private get interrupted(): number {
    return this.rounds.filter(({ acknowledged, possible }) => possible > acknowledged).length;
  }

  /** Saves a plan, revises it, uploads a table of sheets, and deletes every third plan. Throws at the first failure. */
  async write(send: Send): Promise<void> {
    const round = { acknowledged: 0, possible: 0 };
    const number = this.rounds.push(round) - 1;
    const step = async (...request: Parameters<Send>): Promise<Answer> => {
      round.possible++;
      const answer = await send(...request);
      // A full disk is a promise that nothing was stored.
      if (answer.status === 507) round.possible--;
      accepted(answer);
      round.acknowledged++;
      return answer;
    };
    const { id } = jsonOf(entrySchema, await step('POST', '/plans', planOf(number, 1)));
    await step('PUT', `/plans/${id}`, planOf(number, 2), { 'if-match': '"1"' });
    await step('POST', '/devices', uploadOf(number));
    if (number % 3 === 0) await step('DELETE', `/plans/${id}`);
  }

  async writeUntilRefused(send: Send): Promise<Refusal> {
    try {
      for (let round = 0; round < MOST_ROUNDS; round++) await this.write(send);
    } catch (error) {
      if (error instanceof Refusal) return error;
      throw error;
    }
    throw new Error('No write was refused.');
  }

  async check(trial: Trial, send: Send, heading: string): Promise<void> {
    const faults = await this.audit(send);
    const writes = `${this.acknowledged} writes acknowledged, ${this.interrupted} cut off`;
    trial.check(faults.length === 0, `${heading}: ${writes}, ${faults.length} lost or half stored ${faults[0] ?? ''}`);
  }

  /** @returns What is lost, half stored, or stored though it was refused. */
  private async audit(send: Send): Promise<string[]> {
    const plans = new Map((await allPlans(send)).map((entry) => [entry.name, entry]));
    const { items } = jsonOf(pageSchema(z.object({ document: sheetSchema })), await send('GET', '/catalogue'));
    const sheets = groupBy(items, ({ document }) => document.vendor);
    const faults: string[] = [];
    for (const [number, { acknowledged, possible }] of this.rounds.entries()) {
      const plan = plans.get(`Plan ${number}`);
      const found = { version: plan?.version ?? 0, sheets: sheets.get(`Vendor ${number}`)?.length ?? 0 };
      const isExpected = [acknowledged, possible].some((step) => isDeepStrictEqual(found, STATES[step]));
      if (!isExpected)
        faults.push(`round ${number} had ${acknowledged} writes acknowledged, and holds ${JSON.stringify(found)}`);
      if (plan && !(await isWhole(send, number, plan))) faults.push(`plan ${number} is not as it was sent`);
    }
    const listed = jsonOf(pageSchema(entrySchema), await send('GET', '/devices?limit=1')).total;
    if (listed !== items.length) faults.push(`${listed} devices are listed, and ${items.length} have a sheet`);
    return faults;
  }
}
