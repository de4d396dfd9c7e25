/** Reads cost sheets from a table or from JSON, with every fault and doubt at once. */
import { describeProblem, InputError, quote, type Problem } from '../base/errors';
import { LIMITS } from '../base/limits';
import { parseDocument, type Notice } from '../base/schema';
import { openFile, openText, type Content } from '../tables/content';
import type { Grid } from '../tables/grid';
import { noticeOf, readTables, unreadNotice } from '../tables/table';
import { figuresOf } from './column-figures';
import { configurationsOf } from './configurations';
import { SUSPECT_CODES, suspectFiguresIn, type SuspectFigure } from './plausibility';
import { publishingFaults } from './publishing';
import { deviceName, sheetsSchema, type Sheet } from './sheet';
import { SHEET_FORMAT } from './sheet-columns';
import { sheetsInRows } from './sheet-table';

/** Everything that can be said of an upload at once. */
export interface Review {
  /** None while there are errors. */
  sheets: Sheet[];
  errors: readonly Problem[];
  warnings: readonly Problem[];
}

interface Doubt {
  suspect: SuspectFigure;
  notice: Notice;
}

/** The sheet's configurations, each with the doubts about those figures that it keeps. */
function configurationsWith(sheet: Sheet, warnings: readonly Notice[], doubts: readonly Doubt[]): Sheet[] {
  const has = (holder: Sheet, { column }: SuspectFigure): boolean =>
    figuresOf(holder).some((own) => own.column === column);
  return configurationsOf(sheet).map((configured) => {
    const own = doubts.filter(({ suspect }) => has(configured, suspect) || !has(sheet, suspect));
    return { ...configured, warnings: [...warnings, ...own.map(({ notice }) => notice)].slice(0, LIMITS.warnings) };
  });
}

function reviewTables(grids: readonly Grid[], publisher: string | null): Review {
  const tables = readTables(grids, SHEET_FORMAT);
  const read = sheetsInRows(tables.flatMap(({ rows }) => rows));
  const suspects = suspectFiguresIn(read.map(({ sheet }) => sheet));
  const reviewed = read.map(({ sheet, unread, doubtfulNames, locate }, index) => {
    const doubts = [...doubtfulNames, ...(suspects[index] ?? [])].map((suspect) => {
      const problem = locate(suspect);
      return { suspect, problem, notice: noticeOf(suspect.code, problem) };
    });
    return { sheets: configurationsWith(sheet, unread.map(unreadNotice), doubts), doubts };
  });
  const errors = [
    ...tables.flatMap((table) => table.faults()),
    ...read.flatMap(({ sheet, locate }) => (publisher === null ? [] : publishingFaults(sheet, publisher).map(locate))),
  ];
  return {
    sheets: errors.length > 0 ? [] : reviewed.flatMap(({ sheets }) => sheets),
    errors,
    warnings: [
      ...tables.flatMap(({ unread }) => unread),
      ...reviewed.flatMap(({ doubts }) => doubts.map(({ problem }) => problem)),
    ],
  };
}

/** A notice that the sheet has kept from its table is better, as it names the cell. */
function noticeFor({ code, column, className, message }: SuspectFigure, sheet: Sheet): Notice {
  const path = className === undefined ? column : `${column} of ${quote(className)}`;
  const kept = sheet.warnings.find((notice) => notice.message.endsWith(message));
  return kept ?? { code, message: describeProblem({ path, message }) };
}

/** Checks sheets that come as documents. Earlier warnings of suspect figures are dropped, unless they still hold. */
export function reviewDocuments(documents: readonly Sheet[], publisher: string | null = null): Review {
  const suspects = suspectFiguresIn(documents);
  const sheets = documents.flatMap((sheet, index) => {
    const others = sheet.warnings.filter((notice) => !SUSPECT_CODES.some((code) => code === notice.code));
    const doubts = (suspects[index] ?? []).map((suspect) => ({ suspect, notice: noticeFor(suspect, sheet) }));
    return configurationsWith(sheet, others, doubts);
  });
  const warnings = sheets.flatMap((sheet) =>
    sheet.warnings.map(({ message }) => ({ path: deviceName(sheet), message })),
  );
  const errors = documents.flatMap((sheet) =>
    (publisher === null ? [] : publishingFaults(sheet, publisher)).map(({ column, message }) => ({
      path: `${column} of ${deviceName(sheet)}`,
      message,
    })),
  );
  return { sheets: errors.length > 0 ? [] : sheets, errors, warnings };
}

/** @param publisher The vendor that means to publish them, which makes the check stricter. */
export function reviewSheets(content: Content, publisher: string | null = null): Review {
  try {
    if ('grids' in content) return reviewTables(content.grids, publisher);
    return reviewDocuments([parseDocument(sheetsSchema, content.json)].flat(), publisher);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { sheets: [], errors: error.allProblems, warnings: [] };
  }
}

function sheetsIn(content: Content, fileName: string | undefined): Sheet[] {
  const { sheets, errors, warnings } = reviewSheets(content);
  // A misspelt header is the likely cause of whatever is missing, so a refusal gives the warnings too.
  if (errors.length > 0) throw new InputError([...errors, ...warnings]);
  if (fileName === undefined || 'json' in content) return sheets;
  return sheets.map((sheet) => ({ ...sheet, source: sheet.source ?? `The file ${quote(fileName)}.` }));
}

/**
 * Reads a cost sheet table, or JSON that holds one sheet or a list of them.
 * @param fileName Stands as the source of a table that names none. Leave it out for sheets that will be stored, or
 * renaming the file would make a new version of each.
 */
export function readSheets(bytes: Uint8Array, fileName?: string): Sheet[] {
  return sheetsIn(openText(bytes, SHEET_FORMAT), fileName);
}

/** The same, from a workbook too. */
export async function readSheetFile(bytes: Uint8Array, fileName?: string): Promise<Sheet[]> {
  return sheetsIn(await openFile(bytes, SHEET_FORMAT), fileName);
}
