/** The audit log: who published, withdrew or changed what. */
import type { AuditEvent } from '../../shared/api/accounts';
import type { Page, Paging } from '../../shared/api/stored';
import type { Database } from './database';
import { newId } from './tables';

export type AuditEntry = Pick<AuditEvent, 'action' | 'subject' | 'subjectId'> & { detail?: string | null };

/** @param transaction The one that makes the changes, so that they are logged only if they are committed. */
export async function recordAudit(transaction: Database, actor: string, ...entries: AuditEntry[]): Promise<void> {
  if (entries.length === 0) return;
  const createdAt = new Date().toISOString();
  const rows = entries.map(({ action, subject, subjectId, detail = null }) => ({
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
