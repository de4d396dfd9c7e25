/** The database's tables, and the ids of their rows. */
import { randomUUID } from 'node:crypto';
import type { AuditAction, Role } from '../../shared/api/accounts';

/** What a device is filtered and sorted by. `null` where it is unknown, and for the other kinds. */
export interface Facets {
  vendor_key: string | null;
  model_key: string | null;
  evidence: string | null;
  features: string | null;
  name_order: string | null;
  reference_bits_per_second: number | null;
  /** As a key to sort by. */
  price_currency: string | null;
  price_amount: number | null;
}

/** The database's tables, as the migrations leave them. Each comes after those that it refers to. Times are ISO 8601. */
export interface Tables {
  /** One row for each saved device, profile and plan. */
  documents: Facets & {
    id: string;
    kind: string;
    /** The newest. */
    version: number;
    /** JSON: what a list shows, so that listing never loads a body. */
    summary: string;
    /** In lower case, because databases disagree on how to fold it. */
    search_text: string;
    updated_at: string;
    /** The id of an account or a vendor. Empty for what was saved without accounts. */
    owner: string;
    /** 1 where the owner is a vendor. */
    published: number;
    withdrawn_reason: string | null;
    /** A hash of a sheet's vendor, model, configuration and firmware. Unique for each owner. */
    identity: string | null;
    /** The hash of the token in its link. */
    share_hash: string | null;
    /** Which edition of the code wrote `summary`, `search_text`, `identity` and the facets. */
    index_edition: number;
  };
  document_versions: {
    document_id: string;
    version: number;
    /** JSON. */
    body: string;
    created_at: string;
  };
  vendors: {
    id: string;
    name: string;
    /** Unique. The same for every spelling of the name. */
    name_key: string;
  };
  accounts: {
    id: string;
    name: string;
    name_key: string;
    role: Role;
    vendor_id: string | null;
    /** With its salt and its scrypt parameters. */
    password_hash: string;
    /** 0 or 1. */
    disabled: number;
    /** Where it last signed in from. */
    last_address: string | null;
    created_at: string;
  };
  sessions: {
    token_hash: string;
    account_id: string;
    expires_at: string;
  };
  api_tokens: {
    id: string;
    token_hash: string;
    vendor_id: string;
    label: string | null;
    created_by: string;
    created_at: string;
  };
  login_attempts: {
    /** Hashed, since people type passwords into the name field. */
    name_hash: string;
    attempts: number;
    expires_at: string;
  };
  /** It holds names, and not only ids, so that it still makes sense after a deletion. */
  audit_events: {
    /** Sorts in the order of writing. */
    id: string;
    created_at: string;
    actor: string;
    action: AuditAction;
    subject: string;
    subject_id: string;
    detail: string | null;
  };
  /** Empty outside a transaction. */
  locks: {
    name: string;
  };
}

const COUNTER_BITS = 12n;
let lastTick = 0n;

/** A version 7 UUID (RFC 9562), so that rows written in the same millisecond still sort in the order of writing. */
export function newId(): string {
  const now = BigInt(Date.now()) << COUNTER_BITS;
  lastTick = now > lastTick ? now : lastTick + 1n;
  const tick = lastTick.toString(16).padStart(15, '0');
  return `${tick.slice(0, 8)}-${tick.slice(8, 12)}-7${tick.slice(12)}${randomUUID().slice(18)}`;
}
