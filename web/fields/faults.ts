/** What is wrong with a form, for its fields to show. */
import { createContext, use } from 'react';
import type { ZodError } from 'zod';
import { problemsOf } from '../../shared/base/schema';

/** The first fault of each field, by its path in the form. */
export type Faults = ReadonlyMap<string, string>;

export function faultsOf(error: ZodError | undefined): Faults {
  const problems = problemsOf(error?.issues ?? []).toReversed();
  return new Map(problems.map(({ path = '', message }) => [path, message]));
}

export const FaultsContext = createContext<Faults>(new Map());

export function useFault(path: string): string | undefined {
  return use(FaultsContext).get(path);
}

/** Whether any of these paths, or a field below one, has a fault. */
export function useHasFaultUnder(...paths: string[]): boolean {
  return [...use(FaultsContext).keys()].some((faulty) => paths.some((path) => `${faulty}.`.startsWith(`${path}.`)));
}
