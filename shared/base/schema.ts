/** The pieces that every document's schema is built from. Their messages appear beside form fields and table cells. */
import { z } from 'zod';
import { InputError, type Problem } from './errors';
import { formatNumber } from './format';
import { FORMAT_VERSION, LIMITS } from './limits';

export const formatVersionSchema = z.literal(FORMAT_VERSION, {
  error: ({ input }) =>
    typeof input === 'number' && input > FORMAT_VERSION
      ? `This document has format version ${input}, from a newer Headroom. Upgrade to open it.`
      : `Must be ${FORMAT_VERSION}.`,
});

function text(maxLength: number): z.ZodString {
  return z
    .string({ error: ({ input }) => ((input ?? null) === null ? 'Must not be empty.' : 'Must be text.') })
    .trim()
    .min(1, 'Must not be empty.')
    .max(maxLength, `Must be at most ${formatNumber(maxLength)} characters.`)
    .refine((value) => !/\p{Cc}/u.test(value), 'Must be one line, without control characters.');
}

export const nameSchema = text(LIMITS.nameLength);
export const noteSchema = text(LIMITS.noteLength);

/** Bounded on both sides, so that no product of inputs can overflow. */
export function between(min: number, max: number): z.ZodNumber {
  return z
    .number('Enter a number.')
    .min(min, min === 0 ? 'Must not be negative.' : `Must be at least ${formatNumber(min)}.`)
    .max(max, `Must be at most ${formatNumber(max)}.`);
}

export const amountSchema = between(0, 1e18);
export const positiveSchema = z.number('Enter a number.').min(1e-15, 'Must be above 0.').max(1e18, 'Is too large.');
export const fractionSchema = between(0, 1);
/** A fraction that people type as a percentage. It needs a lower bound of its own. */
export const percentageSchema = z.number('Enter a number.').max(1, 'Must be at most 100%.');

/** Unknown is `null`, and a field left out is unknown. */
export function optional<T extends z.ZodType>(schema: T): z.ZodDefault<z.ZodNullable<T>> {
  return schema.nullable().default(null);
}

export function listOf<T extends z.ZodType>(item: T, most: number): z.ZodArray<T> {
  return z.array(item).max(most, `Must have at most ${formatNumber(most)} entries.`);
}

export const originSchema = z.enum(['measured', 'derived', 'assumed'], 'Must be measured, derived or assumed.');
export type Origin = z.infer<typeof originSchema>;

/** A result is only as firm as the weakest value that went into it. */
export function weakestOrigin(...origins: Origin[]): Origin {
  return originSchema.options.findLast((origin) => origins.includes(origin)) ?? 'measured';
}

/** A warning or an assumption. */
export const noticeSchema = z.strictObject({ code: nameSchema, message: text(10_000) });
export type Notice = z.infer<typeof noticeSchema>;

/** Lists a failed parse's faults by field. */
export function problemsOf(issues: readonly z.core.$ZodIssue[], prefix: readonly PropertyKey[] = []): Problem[] {
  const problems = issues.flatMap((issue): Problem[] => {
    const path = [...prefix, ...issue.path];
    // Of a union's branches, the one that takes this type of value is the one that the user meant.
    const meant =
      issue.code === 'invalid_union'
        ? issue.errors.find((branch) => !branch.some(({ code, path: at }) => code === 'invalid_type' && !at.length))
        : undefined;
    return meant ? problemsOf(meant, path) : [{ path: path.map(String).join('.'), message: issue.message }];
  });
  // A document of another kind or version is wrong everywhere, for one reason.
  const fundamental = problems.filter(({ path }) => /(^|\.)(kind|formatVersion)$/.test(path ?? ''));
  return fundamental.length > 0 ? fundamental : problems;
}

/** Above this, only a document's first fault is looked for: listing millions would take gigabytes. */
const FULLY_CHECKED_CHARACTERS = 200_000;
const TO_FIRST_FAULT: z.core.ParseContextInternal<z.core.$ZodIssue> = { abortEarly: true };

export function parseDocument<T extends z.ZodType>(schema: T, value: unknown): z.output<T> {
  const result = schema.safeParse(value, TO_FIRST_FAULT);
  if (result.success) return result.data;
  const isSmall = JSON.stringify([value]).length <= FULLY_CHECKED_CHARACTERS;
  const { error = result.error } = isSmall ? schema.safeParse(value) : result;
  throw new InputError(problemsOf(error.issues));
}
