/**
 * A table of built-in datasheets: a cost sheet table with one line for each version of a device, and `id@version` in its
 * first column. Reading every line takes far longer than a prediction, so a line is read when it is first asked for.
 */
import { configurationsOf, featuresNamed } from '../devices/configurations';
import type { Sheet } from '../devices/sheet';
import { SHEET_FORMAT } from '../devices/sheet-columns';
import { sheetsInRows } from '../devices/sheet-table';
import { openText } from '../tables/content';
import { readSingleTable } from '../tables/table';
import { parseReference, type BuiltIn } from './versions';

const TRANSCRIBED = "A third party's transcription, which nobody has compared with the vendor's datasheet.";
const COPIED = "Copied from the vendor's own page. Nobody has checked it on the device.";

const referenceIn = (line: string): string => line.slice(0, line.indexOf(','));

/** The first configuration has the device's plain id, `fortinet-fortigate-40f`. The others add to it, as with `-ips`. */
function entriesOf(line: string, sheet: Sheet): BuiltIn<Sheet>[] {
  const { id, version } = parseReference(referenceIn(line));
  const source = sheet.source ?? (sheet.datasheet?.agreement === "vendor's own page" ? COPIED : TRANSCRIBED);
  return configurationsOf({ ...sheet, source }).map((document, index) => ({
    id: index === 0 ? id : [id, ...featuresNamed(document.configuration)].join('-'),
    version: version ?? 1,
    document,
  }));
}

/** Gives the sheets of every line whose plain id is wanted, as the same objects each time. */
export type DatasheetReader = (isWanted: (plainId: string) => boolean) => BuiltIn<Sheet>[];

/** @param amend Changes each sheet once it has been read. */
export function datasheetReader(csv: string, amend = (sheet: Sheet): Sheet => sheet): DatasheetReader {
  const [header = '', ...lines] = csv.trimEnd().split('\n');
  const plainIds = lines.map((line) => parseReference(referenceIn(line)).id);
  const entries = new Map<string, BuiltIn<Sheet>[]>();

  function read(unread: readonly string[]): void {
    const content = openText(new TextEncoder().encode([header, ...unread].join('\n')), SHEET_FORMAT);
    const table = readSingleTable('grids' in content ? content.grids : [], SHEET_FORMAT);
    for (const [index, line] of unread.entries()) {
      // Each row is read apart, or the versions of a device would merge.
      const own = sheetsInRows(table.rows.slice(index, index + 1)).flatMap(({ sheet }) => entriesOf(line, sheet));
      entries.set(
        line,
        own.map((entry) => ({ ...entry, document: amend(entry.document) })),
      );
    }
    table.throwProblems();
  }

  return (isWanted) => {
    const wanted = lines.filter((_, index) => isWanted(plainIds[index] ?? ''));
    const unread = wanted.filter((line) => !entries.has(line));
    if (unread.length > 0) read(unread);
    return wanted.flatMap((line) => entries.get(line) ?? []);
  };
}
