/** Changes the documents of one kind, one at a time. Every version is kept, and the built-in ones never change. */
import type { Vendor } from '../../shared/api/accounts';
import type { Entry } from '../../shared/api/stored';
import { LIMITS } from '../../shared/base/limits';
import { findBuiltIn } from '../../shared/catalogue/versions';
import { Refusal } from '../base/refusal';
import { recordAudit } from './audit';
import { ownersOf, privateOwner, type Caller } from './caller';
import type { Database } from './database';
import {
  auditEntryFor,
  firstRevision,
  nextRevision,
  identityOf,
  isTaken,
  parseBody,
  saveRevisions,
  withBodies,
  type DocumentRow,
  type Revision,
} from './document-rows';
import type { Named } from './kinds';
import { notFound, Reader } from './reader';
import { digest, newSecret } from './secrets';
import { withLock } from './transactions';

/** A document, and the version that a change to it starts from, if the caller said. */
export interface Target {
  id: string;
  version?: number;
}

type Change<Result> = (transaction: Database, current: DocumentRow & { body: string }) => Promise<Result>;

function copyName(name: string, count: number): string {
  const suffix = count === 1 ? ' (copy)' : ` (copy ${count})`;
  return name.slice(0, LIMITS.nameLength - suffix.length) + suffix;
}

/** Otherwise its vendor could free the name, and upload the same sheet again. */
function refuseIfWithdrawn({ withdrawn_reason: reason }: DocumentRow): void {
  if (reason === null) return;
  throw new Refusal(
    'conflict',
    'A withdrawn sheet cannot be renamed or deleted. Ask an administrator to reinstate it.',
  );
}

export class Repository<Document, Summary extends Named = Named> extends Reader<Document, Summary> {
  /** Private to the caller. */
  create(caller: Caller, document: Document): Promise<Entry & Summary> {
    return this.locked((transaction) => this.insert(transaction, caller, document));
  }

  /** Under a free name. A copy is private, whoever makes it, so that nothing is published by accident. */
  async copy(caller: Caller, reference: string): Promise<Entry & Summary> {
    const { document } = await this.get(caller, reference);
    const { nameField } = this.kind;
    return this.locked(async (transaction) => {
      for (let count = 1; ; count++) {
        const copy = { ...document, [nameField]: copyName(String(document[nameField]), count) };
        const isFree = !(await isTaken(transaction, privateOwner(caller), identityOf(this.kind, copy)));
        if (isFree) return this.insert(transaction, caller, copy);
      }
    });
  }

  /** Adds a version. */
  update(caller: Caller, target: Target, change: (current: Document) => Document): Promise<Entry & Summary> {
    return this.changeOwn(caller, target, async (transaction, current) => {
      const place = { owner: current.owner, published: current.published === 1 };
      const document = this.prepare(
        caller,
        change(parseBody(this.kind, current.id, current.body)),
        place.published ? caller.vendor : null,
      );
      const revision = nextRevision(current, firstRevision(this.kind, document, place));
      if (revision.row.identity !== current.identity) {
        refuseIfWithdrawn(current);
        if (await isTaken(transaction, current.owner, revision.row.identity)) {
          const { name } = this.kind.summarise(document);
          throw new Refusal(
            'conflict',
            `You already have a ${this.kind.noun} ${name}. Choose another name, or change that one.`,
          );
        }
      }
      return this.save(transaction, caller, revision);
    });
  }

  delete(caller: Caller, target: Target): Promise<void> {
    return this.changeOwn(caller, target, async (transaction, current) => {
      refuseIfWithdrawn(current);
      await transaction.deleteFrom('documents').where('id', '=', current.id).execute();
      if (current.published) await recordAudit(transaction, caller.name, auditEntryFor(current, 'delete'));
    });
  }

  /** @returns The token of a new link, which replaces any earlier one. */
  share(caller: Caller, id: string): Promise<string> {
    return this.changeOwn(caller, { id }, async (transaction, { published }) => {
      if (published) throw new Refusal('conflict', "A vendor's sheet needs no link. Pass on the address of its page.");
      const token = newSecret();
      await transaction.updateTable('documents').set('share_hash', digest(token)).where('id', '=', id).execute();
      return token;
    });
  }

  unshare(caller: Caller, id: string): Promise<void> {
    return this.changeOwn(caller, { id }, async (transaction) => {
      await transaction.updateTable('documents').set('share_hash', null).where('id', '=', id).execute();
    });
  }

  protected locked<Result>(work: (transaction: Database) => Promise<Result>): Promise<Result> {
    return withLock(this.database, this.kind.noun, work);
  }

  /** Claims are checked only where there are accounts. Without them, there is no other user to mislead. */
  protected prepare(caller: Caller, given: Document, publisher: Vendor | null): Document {
    const document = this.kind.beforeSaving?.(given) ?? given;
    return this.kind.checkClaims && caller.role !== 'local' ? this.kind.checkClaims(document, publisher) : document;
  }

  protected changeVisible<Result>(caller: Caller, id: string, change: Change<Result>): Promise<Result> {
    const { noun, builtIns } = this.kind;
    if (findBuiltIn(builtIns.near(id), id))
      throw new Refusal('forbidden', `This ${noun} is built in. Duplicate it, and change the copy.`);
    return this.locked(async (transaction) => {
      const [current] = await withBodies(this.byId(caller, id, transaction));
      if (!current) throw notFound(noun, id);
      return change(transaction, current);
    });
  }

  private changeOwn<Result>(caller: Caller, { id, version }: Target, change: Change<Result>): Promise<Result> {
    const { noun } = this.kind;
    return this.changeVisible(caller, id, (transaction, current) => {
      if (!ownersOf(caller).includes(current.owner)) {
        throw new Refusal('forbidden', `Only its vendor can change this ${noun}. Duplicate it, and change the copy.`);
      }
      if (version !== undefined && version !== current.version) {
        throw new Refusal(
          'conflict',
          `This ${noun} has changed since you opened it: you have version ${version}, and it is now at ${current.version}. ` +
            'Open it again and repeat your change, or save yours as a new one.',
        );
      }
      return change(transaction, current);
    });
  }

  private insert(transaction: Database, caller: Caller, document: Document): Promise<Entry & Summary> {
    const place = { owner: privateOwner(caller), published: false };
    return this.save(transaction, caller, firstRevision(this.kind, this.prepare(caller, document, null), place));
  }

  private async save(transaction: Database, caller: Caller, revision: Revision): Promise<Entry & Summary> {
    await saveRevisions(transaction, caller, [revision]);
    return this.entryOf(caller, revision.row);
  }
}
