/** Reads what a vendor uploads: cost sheets, or lab reports, whose sheets are fitted on the way. */
import { InputError, type Problem } from '../base/errors';
import { LAB_FORMAT, orLabReport } from '../devices/lab-columns';
import { publishingFaults } from '../devices/publishing';
import { reviewSheets, type Review } from '../devices/read-sheets';
import type { Sheet } from '../devices/sheet';
import { SHEET_FORMAT } from '../devices/sheet-columns';
import { openFile, type Content } from '../tables/content';
import type { Grid } from '../tables/grid';
import { gridsWithTable } from '../tables/table';
import { fitSheet } from './fit-sheet';
import { isLabReport, readLabReports, type LabReport } from './read-lab-report';

/** The error's problems, for a review that goes on to find the others. */
function problemsIn(error: unknown): readonly Problem[] {
  if (error instanceof InputError) return error.allProblems;
  throw error;
}

function reviewReport(report: LabReport, publisher: string | null): Review {
  const { firstRow, madeUp, labDevice: { vendor, model } = {} } = report;
  const place = { worksheet: firstRow.problemAt('test', '').worksheet, row: firstRow.rowNumber };
  try {
    if (!vendor || !model) {
      const message = 'To store a lab report, give its vendor and model in columns of those names.';
      throw new InputError(firstRow.problemAt(vendor ? 'model' : 'vendor', message));
    }
    const { sheet } = fitSheet(report, { vendor, model });
    const faults = publisher === null ? [] : publishingFaults(sheet, publisher);
    // Made-up figures are what marks the source, so they are the fault.
    const others = faults.filter(({ column }) => column !== 'source' || madeUp.length === 0);
    const errors = [
      ...others.map(({ column, message }) => ({ ...place, column, message })),
      ...(faults.length > 0 ? madeUp : []),
    ];
    const warnings = [...report.warnings.filter(({ code }) => code !== 'unknown-column'), ...sheet.warnings];
    return { sheets: [sheet], errors, warnings: warnings.map(({ message }) => ({ ...place, message })) };
  } catch (error) {
    return { sheets: [], errors: problemsIn(error).map((problem) => ({ ...place, ...problem })), warnings: [] };
  }
}

/** @param publisher The vendor that means to publish them, which makes the check stricter. */
export function reviewUpload(content: Content, publisher: string | null = null): Review {
  if (!('grids' in content && isLabReport(content.grids))) return reviewSheets(content, publisher);
  try {
    const { reports, unread } = readLabReports(content.grids);
    const reviews = reports.map((report) => reviewReport(report, publisher));
    const errors = reviews.flatMap((review) => review.errors);
    return {
      sheets: errors.length > 0 ? [] : reviews.flatMap(({ sheets }) => sheets),
      errors,
      warnings: [...unread, ...reviews.flatMap(({ warnings }) => warnings)],
    };
  } catch (error) {
    return { sheets: [], errors: problemsIn(error), warnings: [] };
  }
}

export function openUpload(bytes: Uint8Array): Promise<Content> {
  return openFile(bytes, orLabReport(SHEET_FORMAT));
}

/** Those of an upload's worksheets that are read. */
export function tablesOfUpload(grids: readonly Grid[]): Grid[] {
  return gridsWithTable<string>(grids, isLabReport(grids) ? LAB_FORMAT : SHEET_FORMAT);
}

export async function readUpload(bytes: Uint8Array): Promise<Sheet[]> {
  const { sheets, errors, warnings } = reviewUpload(await openUpload(bytes));
  // A misspelt header is the likely cause of whatever is missing, so a refusal gives the warnings too.
  if (errors.length > 0) throw new InputError([...errors, ...warnings]);
  return sheets;
}
