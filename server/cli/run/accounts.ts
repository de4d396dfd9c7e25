/** The commands that write to the database directly. They work while servers are using it. */
import { resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { accountChangeSchema, issuedTokenSchema, newAccountSchema, newTokenSchema } from '../../../shared/api/accounts';
import { InputError, quote } from '../../../shared/base/errors';
import { nameSchema, parseDocument } from '../../../shared/base/schema';
import { Refusal } from '../../base/refusal';
import { printMessage } from '../../base/terminal';
import { changeAccount, createAccount, findAccount } from '../../store/accounts';
import { databaseName, isNewDatabase, refuseNewDatabase, withDatabase, type Database } from '../../store/database';
import { outageOf } from '../../store/outages';
import { newSecret } from '../../store/secrets';
import { createToken } from '../../store/tokens';
import type { OutputOptions } from '../options/common';
import { namingFlags, withFlagNames } from '../options/values';
import { prettyJson, writeResult } from './files';

export interface TokenOptions extends Pick<OutputOptions, 'format'> {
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
const FLAGS = { vendor: '--vendor', label: '--label', role: '--role' };

/** 144 random bits. */
const GENERATED_PASSWORD_LENGTH = 24;

async function changeDatabase<Result>(data: string, work: (database: Database) => Promise<Result>): Promise<Result> {
  const isNew = isNewDatabase(data);
  try {
    const result = await withDatabase(data, work);
    if (isNew) printMessage(`Created a new database in ${resolve(data)}. Give serve the same --data.`);
    return result;
  } catch (error) {
    const refusal = error instanceof Refusal ? error : outageOf(error);
    throw refusal ? new InputError(refusal.message) : withFlagNames(FLAGS, error);
  }
}

/** Reads the password from standard input, or generates one. Other users of the machine could read an argument. */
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
  printMessage('This is its password. It is shown only once.');
  writeResult(`${password}\n`);
}

export async function runTokenCreate({ data, format, ...wanted }: TokenOptions): Promise<void> {
  const { vendor, label } = namingFlags(FLAGS, () =>
    parseDocument(newTokenSchema.extend({ vendor: nameSchema }), wanted),
  );
  const issued = await changeDatabase(data, (database) => createToken(database, ACTOR, vendor, label));
  writeResult(format === 'json' ? prettyJson(issuedTokenSchema.parse(issued)) : `${issued.token}\n`);
}

export function runAccountCreate(name: string, options: AccountOptions): Promise<void> {
  const { data, vendor, role = vendor === undefined ? 'member' : 'vendor' } = options;
  return withPassword(options, async (password) => {
    const wanted = namingFlags(FLAGS, () => parseDocument(newAccountSchema, { name, role, vendor, password }));
    const account = await changeDatabase(data, (database) => createAccount(database, ACTOR, wanted));
    printMessage(`Created the ${account.role} ${quote(account.name)}.`);
  });
}

export function runPasswordReset(name: string, options: PasswordOptions): Promise<void> {
  refuseNewDatabase(options.data);
  return withPassword(options, (password) =>
    changeDatabase(options.data, async (database) => {
      const found = await findAccount(database, name);
      if (!found) throw new InputError(`There is no account ${quote(name)} in ${databaseName(options.data)}.`);
      const account = await changeAccount(database, ACTOR, found.id, parseDocument(accountChangeSchema, { password }));
      printMessage(`Reset the password of ${quote(account.name)}${account.disabled ? ', which is disabled' : ''}.`);
    }),
  );
}
