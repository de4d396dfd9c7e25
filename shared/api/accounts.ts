/** Who may do what on a server with accounts. The server and the web application both go by these schemas. */
import { z } from 'zod';
import { nameSchema, noteSchema, optional } from '../base/schema';

/** A write that the session cookie authenticates must carry this header, with any value. No other site can send it. */
export const CSRF_HEADER = 'x-headroom-csrf';

export const ROLES = ['member', 'vendor', 'administrator'] as const;
export type Role = (typeof ROLES)[number];
const roleSchema = z.enum(ROLES, `Must be one of ${ROLES.join(', ')}.`);

export const PASSWORD_LENGTH = { min: 12, max: 200 } as const;
const typedPasswordSchema = z
  .string('Give the password.')
  .max(PASSWORD_LENGTH.max, `Must be at most ${PASSWORD_LENGTH.max} characters.`);
const passwordSchema = typedPasswordSchema.min(
  PASSWORD_LENGTH.min,
  `Must be at least ${PASSWORD_LENGTH.min} characters.`,
);

/** An item of GET /accounts, and the answer of POST /accounts and PATCH /accounts/:id. */
export const accountSchema = z.object({
  id: z.string(),
  name: z.string(),
  role: roleSchema,
  vendor: z.string().nullable().describe('The name that a vendor publishes under.'),
  disabled: z.boolean(),
  createdAt: z.string(),
});
export type Account = z.infer<typeof accountSchema>;

/** The answer of GET /session and POST /session. DELETE /session signs out, and answers 204. */
export const sessionSchema = z.object({
  accounts: z.boolean().describe('Whether the server has accounts. Without them, nobody signs in.'),
  account: accountSchema.nullable().describe('Who is signed in.'),
});
export type Session = z.infer<typeof sessionSchema>;

/** The body of POST /session. */
export const loginSchema = z.strictObject({ name: nameSchema, password: typedPasswordSchema });
export type Login = z.infer<typeof loginSchema>;

/** The body of PUT /session/password, which answers 204. */
export const passwordChangeSchema = z.strictObject({ current: typedPasswordSchema, password: passwordSchema });
export type PasswordChange = z.infer<typeof passwordChangeSchema>;

/** The body of POST /accounts. */
export const newAccountSchema = z.strictObject({
  name: nameSchema,
  password: passwordSchema,
  role: roleSchema,
  vendor: optional(nameSchema).describe('For the role of vendor only. It is created if it is new.'),
});
export type NewAccount = z.infer<typeof newAccountSchema>;

/** The body of PATCH /accounts/:id. What is left out stays as it is. */
export const accountChangeSchema = z
  .strictObject({ role: roleSchema, vendor: nameSchema.nullable(), password: passwordSchema, disabled: z.boolean() })
  .partial();
export type AccountChange = z.infer<typeof accountChangeSchema>;

/** An item of GET /vendors. */
export const vendorSchema = z.object({ id: z.string(), name: z.string() });
export type Vendor = z.infer<typeof vendorSchema>;

/** An item of GET /tokens. DELETE /tokens/:id revokes it, and answers 204. */
export const tokenSchema = z.object({
  id: z.string(),
  vendor: z.string(),
  label: z.string().nullable(),
  createdBy: z.string(),
  createdAt: z.string(),
});
export type Token = z.infer<typeof tokenSchema>;

/** The body of POST /tokens. */
export const newTokenSchema = z.strictObject({
  vendor: optional(nameSchema).describe('An administrator must name it, and it is created if it is new.'),
  label: optional(nameSchema).describe('What the token is for.'),
});
export type NewToken = z.infer<typeof newTokenSchema>;

/** The answer of POST /tokens. */
export const issuedTokenSchema = tokenSchema.extend({ token: z.string().describe('Shown only this once.') });
export type IssuedToken = z.infer<typeof issuedTokenSchema>;

/** The body of PUT /devices/:id/withdrawal. DELETE there reinstates the sheet. Both answer with its entry. */
export const withdrawalSchema = z.strictObject({ reason: noteSchema.describe('The vendor sees it.') });

/** The answer of POST /devices/:id/share, and the same for profiles and plans. DELETE there revokes the link. */
export const shareSchema = z.object({
  token: z.string().describe('Shown only this once. The page is /shared/TOKEN, and any earlier link stops working.'),
});
export type Share = z.infer<typeof shareSchema>;

const AUDIT_ACTIONS = [
  'publish',
  'new-version',
  'delete',
  'withdraw',
  'reinstate',
  'create-token',
  'revoke-token',
  'create-account',
  'change-account',
  'change-password',
] as const;
export type AuditAction = (typeof AUDIT_ACTIONS)[number];

/** An item of GET /audit?limit=N&offset=N, newest first. */
export const auditEventSchema = z.object({
  id: z.string(),
  at: z.string(),
  actor: z.string().describe('An account, a token or the command line.'),
  action: z.enum(AUDIT_ACTIONS),
  subject: z.string().describe('The name of the sheet or the account, or the vendor of the token.'),
  subjectId: z.string(),
  detail: z.string().nullable(),
});
export type AuditEvent = z.infer<typeof auditEventSchema>;
