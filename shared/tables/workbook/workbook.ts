/**
 * Reads the cells of an XLSX workbook (ECMA-376 part 1, section 18). The libraries for this give a failed formula as
 * an empty cell, and drop merges and number formats, each of which would be a silent misreading here.
 */
import { InputError } from '../../base/errors';
import { LIMITS } from '../../base/limits';
import type { Grid } from '../grid';
import { damaged, tooLarge, unpack } from './archive';
import { readNumberFormats } from './number-formats';
import { readSharedStrings } from './strings';
import { readWorksheet, type Book } from './worksheet';
import { elementsNamed, type Attributes } from './xml';

/** Other zip archives that people bring, by a part that only they have. */
const OTHER_ARCHIVES: [part: string, message: string][] = [
  ['content.xml', 'This is an OpenDocument file, such as .ods. Save it as .xlsx or CSV.'],
  ['xl/workbook.bin', 'This is a binary .xlsb workbook. Save it as .xlsx or CSV.'],
  ['index/document.iwa', 'This is a Numbers file. Export it as .xlsx or CSV.'],
  ['word/document.xml', 'This is a Word document. Copy its table into a spreadsheet.'],
];

function notAWorkbook(parts: ReadonlyMap<string, string>): InputError {
  const other = OTHER_ARCHIVES.find(([part]) => parts.has(part));
  if (other) return new InputError(other[1]);
  const hasWorkbookParts = [...parts.keys()].some((path) => path.startsWith('xl/'));
  return hasWorkbookParts ? damaged() : new InputError('This is a zip archive, not a workbook. Unpack it first.');
}

function isTrue(flag: string | undefined): boolean {
  return flag === '1' || flag === 'true';
}

/** Each visible worksheet. What its author has hidden is not meant to be read. */
export function readWorkbook(bytes: Uint8Array): Grid[] {
  const parts = unpack(bytes);
  const workbook = parts.get('xl/workbook.xml');
  if (!workbook) throw notAWorkbook(parts);

  const links = elementsNamed(parts.get('xl/_rels/workbook.xml.rels') ?? '', 'Relationship');
  const take = (isWanted: (link: Attributes) => boolean): string | undefined => {
    const target = links.find(isWanted)?.Target?.toLowerCase() ?? '';
    const path = target.startsWith('/') ? target.slice(1) : `xl/${target}`;
    const part = parts.get(path);
    // Or one large part could be read again under many names.
    parts.delete(path);
    return part;
  };
  const ofType = (type: string): string => take(({ Type }) => Type?.endsWith(`/${type}`) ?? false) ?? '<none/>';

  let spent = 0;
  const dateSystem = isTrue(elementsNamed(workbook, 'workbookPr')[0]?.date1904) ? 1904 : 1900;
  const book: Book = {
    strings: readSharedStrings(ofType('sharedStrings')),
    formats: readNumberFormats(ofType('styles'), dateSystem),
    isUncalculated: isTrue(elementsNamed(workbook, 'calcPr')[0]?.fullCalcOnLoad),
    spend(amount) {
      if ((spent += amount) > LIMITS.documentBytes) throw tooLarge();
    },
  };
  const visible = elementsNamed(workbook, 'sheet').filter(({ state = 'visible' }) => state === 'visible');
  if (visible.length > LIMITS.worksheets) {
    throw new InputError(`A workbook may have at most ${LIMITS.worksheets} worksheets.`);
  }
  return visible.map(({ name = '', id }) => {
    const xml = take(({ Id }) => Id === id);
    if (!xml) throw damaged();
    return readWorksheet(name, xml, book);
  });
}
