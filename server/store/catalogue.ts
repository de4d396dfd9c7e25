/** What devices have beyond other documents: uploads that find their own earlier versions, and withdrawal. */
import { isDeepStrictEqual } from 'node:util';
import type { DeviceEntry, UploadedDevice } from '../../shared/api/stored';
import { groupBy } from '../../shared/base/collections';
import { InputError } from '../../shared/base/errors';
import type { DeviceSummary } from '../../shared/catalogue/summary';
import { deviceName, type Sheet } from '../../shared/devices/sheet';
import { privateOwner, type Caller } from '../auth/caller';
import { HttpError } from '../http-error';
import { record } from './audit';
import { CurrentSheets, type Snapshot } from './current-sheets';
import type { Database } from './database';
import {
  deedOn,
  firstRevision,
  following,
  identityOf,
  saveRevisions,
  visibleTo,
  withBodies,
  type Revision,
} from './document-rows';
import { DEVICES } from './kinds';
import { Repository } from './repository';
import { parseBody } from './stored-body';
import { batchesOf } from './transactions';

type Outcome = Revision & Pick<UploadedDevice, 'change'>;

function refuseTwins(sheets: readonly Sheet[]): void {
  const twins = [...groupBy(sheets, (sheet) => identityOf(DEVICES, sheet)).values()].filter(({ length }) => length > 1);
  if (twins.length === 0) return;
  throw new InputError(
    twins.map(([sheet]) => ({
      message: `${deviceName(sheet)} appears more than once. Keep one, or give each its own configuration or firmware.`,
    })),
  );
}

/** Sets each sheet against the one that its owner already has under that identity. */
async function outcomesOf(database: Database, owner: string, drafts: readonly Revision[]): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for await (const batch of batchesOf(drafts)) {
    const identities = batch.map(({ row }) => row.identity);
    const rows = await withBodies(
      database.selectFrom('documents').where('owner', '=', owner).where('identity', 'in', identities),
    );
    const stored = new Map(rows.map((row) => [row.identity, row]));
    for (const draft of batch) {
      const previous = stored.get(draft.row.identity);
      if (!previous) outcomes.push({ ...draft, change: 'new' });
      else if (isDeepStrictEqual(parseBody(DEVICES, previous.id, previous.body), JSON.parse(draft.body)))
        outcomes.push({ ...draft, row: previous, change: 'unchanged' });
      else outcomes.push({ ...following(previous, draft), change: 'version' });
    }
  }
  return outcomes;
}

export class Catalogue extends Repository<Sheet, DeviceSummary> {
  private readonly sheets = new CurrentSheets();

  constructor(database: Database) {
    super(database, DEVICES);
  }

  /** What a buyer can choose from: the newest version of every sheet that is not withdrawn. */
  current(caller: Caller): Promise<Snapshot> {
    return this.sheets.among(visibleTo(this.database, caller, DEVICES.noun));
  }

  /** Stores all of them or none. A vendor's are published, and anyone else's are private. */
  async upload(caller: Caller, given: readonly Sheet[], { dryRun = false } = {}): Promise<UploadedDevice[]> {
    const sheets = given.map((sheet) => this.vet(caller, sheet, caller.vendor));
    refuseTwins(sheets);
    const place = { owner: caller.vendor?.id ?? privateOwner(caller), published: caller.vendor !== null };
    const now = new Date().toISOString();
    const drafts: Revision[] = [];
    for await (const batch of batchesOf(sheets)) {
      drafts.push(...batch.map((sheet) => firstRevision(DEVICES, sheet, place, now)));
    }

    const store = async (transaction: Database): Promise<Outcome[]> => {
      const outcomes = await outcomesOf(transaction, place.owner, drafts);
      await saveRevisions(
        transaction,
        caller,
        outcomes.filter(({ change }) => change !== 'unchanged'),
      );
      return outcomes;
    };
    const outcomes = await (dryRun ? outcomesOf(this.database, place.owner, drafts) : this.locked(store));
    return outcomes.map(({ row, change }) => ({ ...this.entryOf(caller, row), change }));
  }

  /** @param reason `null` reinstates the sheet. */
  withdraw(administrator: Caller, id: string, reason: string | null): Promise<DeviceEntry> {
    return this.changeVisible(administrator, id, async (transaction, current) => {
      if (!current.published) throw new HttpError(409, 'This sheet is not published. Delete it instead.');
      if (reason !== current.withdrawn_reason) {
        await transaction.updateTable('documents').set('withdrawn_reason', reason).where('id', '=', id).execute();
        await record(
          transaction,
          administrator.name,
          deedOn(current, reason === null ? 'reinstate' : 'withdraw', reason),
        );
      }
      return this.entryOf(administrator, { ...current, withdrawn_reason: reason });
    });
  }
}
