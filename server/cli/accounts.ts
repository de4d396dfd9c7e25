/** The commands that write to the database directly. They work while servers are using it. */
import { text } from 'node:stream/consumers';
import { accountChangeSchema, newAccountSchema, newTokenSchema } from '../../shared/accounts';
import { InputError, quote } from '../../shared/errors';
import { nameSchema, parseDocument } from '../../shared/schema';
import { newSecret } from '../auth/secrets';
import { HttpError } from '../http-error';
import { changeAccount, createAccount } from '../store/account-changes';
import { findAccount } from '../store/accounts';
import { databaseName, openDatabase, type Database } from '../store/database';
import { createToken } from '../store/tokens';

export interface TokenOptions {
  vendor: string;
  label?: string;
  data: string;
}

export interface PasswordOptions {
  passwordStdin?: boolean;
  data: string;
}

export interface AccountOptions extends PasswordOptions {
  role?: string;
  vendor?: string;
}

const ACTOR = 'the command line';

/** 144 random bits. */
const GENERATED_PASSWORD_LENGTH = 24;

async function withDatabase<Result>(data: string, work: (database: Database) => Promise<Result>): Promise<Result> {
  const database = await openDatabase(data);
  try {
    return await work(database);
  } catch (error) {
    throw error instanceof HttpError ? new InputError(error.message) : error;
  } finally {
    await database.destroy();
  }
}

/** Never from an argument, which other users of the machine could read. */
async function withPassword(
  { passwordStdin }: PasswordOptions,
  use: (password: string) => Promise<unknown>,
): Promise<void> {
  if (passwordStdin) {
    await use((await text(process.stdin)).replace(/\r?\n$/, ''));
    return;
  }
  const password = newSecret().slice(0, GENERATED_PASSWORD_LENGTH);
  await use(password);
  console.error('This is its password. It is shown only once.');
  console.log(password);
}

export async function runTokenCreate({ data, ...wanted }: TokenOptions): Promise<void> {
  const { vendor, label } = parseDocument(newTokenSchema.extend({ vendor: nameSchema }), wanted);
  const { token } = await withDatabase(data, (database) => createToken(database, ACTOR, vendor, label));
  console.log(token);
}

export function runAccountCreate(name: string, options: AccountOptions): Promise<void> {
  const { data, vendor, role = vendor === undefined ? 'member' : 'vendor' } = options;
  return withPassword(options, async (password) => {
    const wanted = parseDocument(newAccountSchema, { name, role, vendor, password });
    const account = await withDatabase(data, (database) => createAccount(database, ACTOR, wanted));
    console.error(`Created the ${account.role} ${quote(account.name)}.`);
  });
}

export function runPasswordReset(name: string, options: PasswordOptions): Promise<void> {
  return withPassword(options, (password) =>
    withDatabase(options.data, async (database) => {
      const found = await findAccount(database, name);
      if (!found) throw new InputError(`There is no account ${quote(name)} in ${databaseName(options.data)}.`);
      const account = await changeAccount(database, ACTOR, found.id, parseDocument(accountChangeSchema, { password }));
      console.error(`Reset the password of ${quote(account.name)}${account.disabled ? ', which is disabled' : ''}.`);
    }),
  );
}
