/** What the page and the import worker say to each other. */
import type { Answers } from '../../shared/base/ambiguity';
import type { Problem } from '../../shared/base/errors';
import type { ImportSettings } from '../../shared/import/settings';
import type { Profile } from '../../shared/traffic/profile';

export interface ImportRequest {
  files: File[];
  settings: ImportSettings;
  /** By file name. */
  answers: ReadonlyMap<string, Answers>;
}

export type ImportMessage =
  | { type: 'progress'; fraction: number }
  | { type: 'done'; profile: Profile }
  | { type: 'failed'; message: string; problem?: Problem };
