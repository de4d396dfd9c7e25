/** Something that can be handed over as JSON, CSV, text or PDF. Only the form that is asked for is built. */
import { deviceName, type Sheet } from '../devices/sheet';
import { sheetInUse } from '../model/published';
import { distinctNotices } from '../notice';
import { PART_TITLES, type PartName } from '../plans/parts';
import type { Notice } from '../schema';
import type { Block, ReportDocument, Section } from './blocks';
import { messagesOf, type Chapter, type Subject } from './chapter';
import { predictionCsv, sourceRows } from './csv';
import { deviceCells, noticeRows, withCells, type CsvRow, type CsvTable } from './csv-table';
import { answerOf, firstWarnings } from './front';
import { capacityBlock, noticesSection, trafficSection, unsaid, workingsSection } from './prediction-sections';
import { trafficLabel, type Outcome } from './report';
import { deviceFacts, replacedWarnings, sourceBlocks } from './sources';
import type { Facts } from './table';
import { questionFacts } from './tables';

export interface Export {
  /** For the file's name. */
  name: string;
  json: object;
  warnings: readonly Notice[];
  csv: () => CsvTable[];
  document: () => ReportDocument;
  /** The answer without its workings, for the terminal. */
  brief: () => ReportDocument;
}

export interface IncludedPart {
  name: PartName;
  chapter: Chapter;
  /** What page one says of it. */
  findings: Facts;
}

const SOURCES_TITLE = 'Sources and sheet versions';

function chapterCsv({ csv, result, device }: Chapter, traffic: string, further: CsvRow[] = []): CsvTable {
  const rows = [...csv.rows, ...noticeRows(result), ...further];
  return withCells({ ...csv, rows }, { ...(device && deviceCells(device)), traffic, part: result.kind });
}

/** A chain repeats a device's notices after its name, and so does a ranking. The same of another device is news. */
function withNamed(lines: readonly string[], sheet: Sheet): string[] {
  return [...lines, ...lines.map((line) => `${deviceName(sheet)}: ${line}`)];
}

function withoutWarnings(blocks: readonly Block[], said: readonly string[]): Block[] {
  return blocks.map((block) => (block.type === 'warnings' ? { ...block, lines: unsaid(block.lines, said) } : block));
}

function frontOf({ prediction, sheetFrom }: Outcome, parts: readonly IncludedPart[]): Block[] {
  const findingsOf = (isComparison: boolean): Facts =>
    parts.filter(({ name }) => (name === 'compare') === isComparison).flatMap(({ findings }) => findings);
  return [
    ...answerOf(prediction, findingsOf(true)),
    firstWarnings([...replacedWarnings(sheetFrom), ...prediction.warnings]),
    { type: 'facts', title: 'Further questions', facts: findingsOf(false) },
    capacityBlock(prediction),
  ];
}

function sectionsOf(outcome: Outcome, parts: readonly IncludedPart[]): Section[] {
  const { sheet, sheetFrom, profile, prediction } = outcome;
  const warnings = messagesOf(prediction.warnings);
  const assumed = withNamed(messagesOf(prediction.assumptions), sheet);
  const sources = [
    ...sourceBlocks(sheetInUse(sheet, prediction.scenario), sheetFrom),
    ...parts.flatMap(({ chapter }) => chapter.sources ?? []),
  ];
  return [
    trafficSection(profile, prediction.scenario, prediction.demand?.bitsPerSecond),
    ...parts.map(({ name, chapter }) => ({
      title: PART_TITLES[name],
      blocks: withoutWarnings(chapter.blocks, withNamed(warnings, sheet)),
    })),
    workingsSection(outcome),
    noticesSection(
      prediction,
      warnings,
      parts.map(({ name, chapter }) => [PART_TITLES[name], unsaid(messagesOf(chapter.result.assumptions), assumed)]),
    ),
    { title: SOURCES_TITLE, blocks: sources },
  ];
}

export function predictionExport(outcome: Outcome, parts: readonly IncludedPart[] = []): Export {
  const { sheet, profile, prediction } = outcome;
  const head = { title: deviceName(sheet), subtitle: `Traffic: ${trafficLabel(outcome)}` };
  return {
    name: deviceName(sheet),
    json: prediction,
    warnings: distinctNotices([
      ...replacedWarnings(outcome.sheetFrom),
      ...[prediction, ...parts.map(({ chapter }) => chapter.result)].flatMap(({ warnings }) => warnings),
    ]),
    csv: () => [predictionCsv(outcome), ...parts.map(({ chapter }) => chapterCsv(chapter, profile.name))],
    document: () => ({ ...head, front: frontOf(outcome, parts), sections: sectionsOf(outcome, parts) }),
    brief: () => ({ ...head, front: frontOf(outcome, parts), sections: [] }),
  };
}

/** One part by itself, with its inputs. */
export function chapterExport(chapter: Chapter, { traffic, scenario, deviceFrom }: Omit<Subject, 'device'>): Export {
  const { title, device, result } = chapter;
  const head = { title, subtitle: `Traffic: ${traffic.name}` };
  const sourceFacts = [...(device ? deviceFacts(device, deviceFrom) : []), ...questionFacts(traffic, scenario)];
  return {
    name: title,
    json: result,
    warnings: result.warnings,
    csv: () => [chapterCsv(chapter, traffic.name, sourceRows(sourceFacts))],
    document() {
      const { front = [], blocks, sources = [] } = chapter;
      const inputs = trafficSection(traffic, scenario);
      const warnings = front.length > 0 ? messagesOf(result.warnings) : [];
      const answer = withoutWarnings(blocks, warnings);
      const sections: Section[] = [
        ...(front.length > 0
          ? [inputs, { title: 'The answer in full', blocks: answer }]
          : [{ title: null, blocks }, inputs]),
        noticesSection(result, warnings),
        { title: SOURCES_TITLE, blocks: [...(device ? sourceBlocks(device, deviceFrom) : []), ...sources] },
      ];
      return { ...head, front, sections };
    },
    brief: () => ({ ...head, front: chapter.brief ?? chapter.blocks, sections: [] }),
  };
}
