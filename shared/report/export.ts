/** Something that can be handed over as JSON, CSV, text or PDF. Only the form that is asked for is built. */
import { PART_TITLES, type PartName } from '../plans/parts';
import type { Notice } from '../schema';
import type { ReportDocument } from './blocks';
import { blocksOf, type Chapter, type Subject } from './chapter';
import { predictionCsv } from './csv';
import { deviceCells, noticeRows, withCells, type CsvTable } from './csv-table';
import { answerSection, inputsSection, workingsSection } from './prediction-sections';
import { buildReport, type Outcome } from './report';
import { sheetTable } from './sheet-figures';
import { sourceFacts, trafficTable } from './tables';
import { deviceName } from '../devices/sheet';

export interface Export {
  /** For the file's name. */
  name: string;
  json: object;
  warnings: readonly Notice[];
  csv: () => CsvTable[];
  document: () => ReportDocument;
}

function chapterCsv({ csv, result, device }: Chapter, traffic: string): CsvTable {
  const rows = [...csv.rows, ...noticeRows(result)];
  return withCells({ ...csv, rows }, { ...(device && deviceCells(device)), traffic });
}

function distinct(notices: readonly Notice[]): Notice[] {
  return [...new Map(notices.map((notice) => [notice.message, notice])).values()];
}

/** @param chapters Further parts, which come between the answer and its workings. */
export function predictionExport(outcome: Outcome, chapters: readonly [PartName, Chapter][] = []): Export {
  const { sheet, profile, prediction } = outcome;
  return {
    name: deviceName(sheet),
    json: prediction,
    warnings: distinct([prediction, ...chapters.map(([, { result }]) => result)].flatMap(({ warnings }) => warnings)),
    csv: () => [predictionCsv(outcome), ...chapters.map(([, chapter]) => chapterCsv(chapter, profile.name))],
    document() {
      const report = buildReport(outcome);
      const parts = chapters.map(([name, chapter]) => ({ title: PART_TITLES[name], blocks: blocksOf(chapter) }));
      return {
        title: report.deviceName,
        subtitle: `Traffic: ${report.trafficName}`,
        sections: [answerSection(report), ...parts, workingsSection(report), inputsSection(report)],
      };
    },
  };
}

/** One part by itself, with its inputs. */
export function chapterExport(chapter: Chapter, { traffic, scenario }: Omit<Subject, 'device'>): Export {
  const { title, device, result } = chapter;
  return {
    name: title,
    json: result,
    warnings: result.warnings,
    csv: () => [chapterCsv(chapter, traffic.name)],
    document: () => ({
      title,
      subtitle: `Traffic: ${traffic.name}`,
      sections: [
        { title: null, blocks: blocksOf(chapter) },
        {
          title: 'Inputs and sources',
          blocks: [
            { type: 'facts', facts: sourceFacts(device, traffic, scenario) },
            { type: 'table', table: trafficTable(traffic) },
            ...(device ? [{ type: 'table', table: sheetTable(device) } as const] : []),
          ],
        },
      ],
    }),
  };
}
