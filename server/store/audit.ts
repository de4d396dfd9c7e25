import type { AuditEvent } from '../../shared/api/accounts';
import type { Page, Paging } from '../../shared/api/stored';
import type { Database } from './database';
import { newId } from './ids';

export type Deed = Pick<AuditEvent, 'action' | 'subject' | 'subjectId'> & { detail?: string | null };

/** @param transaction The one that does the deeds, so that the log holds them exactly if they happened. */
export async function record(transaction: Database, actor: string, ...deeds: Deed[]): Promise<void> {
  if (deeds.length === 0) return;
  const createdAt = new Date().toISOString();
  const rows = deeds.map(({ action, subject, subjectId, detail = null }) => ({
    id: newId(),
    created_at: createdAt,
    actor,
    action,
    subject,
    subject_id: subjectId,
    detail,
  }));
  await transaction.insertInto('audit_events').values(rows).execute();
}

export async function listAudit(database: Database, { limit, offset }: Paging): Promise<Page<AuditEvent>> {
  const events = database.selectFrom('audit_events');
  const { total } = await events.select(({ fn }) => fn.countAll<number>().as('total')).executeTakeFirstOrThrow();
  const items = await events
    .select(['id', 'created_at as at', 'actor', 'action', 'subject', 'subject_id as subjectId', 'detail'])
    .orderBy('id', 'desc')
    .limit(limit)
    .offset(offset)
    .execute();
  return { items, total };
}
