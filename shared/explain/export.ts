/** Something that can be handed over as JSON, CSV, text or PDF. Only the form that is asked for is built. */
import { distinctNotices } from '../base/notice';
import type { Notice } from '../base/schema';
import { deviceName, type Sheet } from '../devices/sheet';
import { sheetInUse } from '../model/published';
import { messagesOf, type Answer, type Subject } from './answer';
import type { Block, Facts, ReportDocument, Section } from './blocks';
import { deviceCells, noticeRows, withCells, type CsvRow, type CsvTable } from './csv';
import { answerOf, firstWarnings } from './front';
import { predictionCsv, sourceRows } from './prediction-csv';
import { capacityBlock, noticesSection, trafficSection, unsaid, workingsSection } from './prediction-sections';
import { trafficLabel, type Outcome } from './report';
import { deviceFacts, replacedWarnings, sourceBlocks } from './sources';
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

export interface IncludedAnswer {
  title: string;
  /** A ranking's findings stand beside the verdict, and the others' further down. */
  isRanking: boolean;
  answer: Answer;
  /** What page one says of it. */
  findings: Facts;
}

const SOURCES_TITLE = 'Sources and sheet versions';

function answerCsv({ csv, result, device }: Answer, traffic: string, further: CsvRow[] = []): CsvTable {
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

function frontOf({ prediction, sheetFrom }: Outcome, parts: readonly IncludedAnswer[]): Block[] {
  const findingsOf = (isRanking: boolean): Facts =>
    parts.filter((part) => part.isRanking === isRanking).flatMap(({ findings }) => findings);
  return [
    ...answerOf(prediction, findingsOf(true)),
    firstWarnings([...replacedWarnings(sheetFrom), ...prediction.warnings]),
    { type: 'facts', title: 'Further questions', facts: findingsOf(false) },
    capacityBlock(prediction),
  ];
}

function sectionsOf(outcome: Outcome, parts: readonly IncludedAnswer[]): Section[] {
  const { sheet, sheetFrom, profile, prediction } = outcome;
  const warnings = messagesOf(prediction.warnings);
  const assumed = withNamed(messagesOf(prediction.assumptions), sheet);
  const sources = [
    ...sourceBlocks(sheetInUse(sheet, prediction.scenario), sheetFrom),
    ...parts.flatMap(({ answer }) => answer.sources ?? []),
  ];
  return [
    trafficSection(profile, prediction.scenario, prediction.demand?.bitsPerSecond),
    ...parts.map(({ title, answer }) => ({
      title,
      blocks: withoutWarnings(answer.blocks, withNamed(warnings, sheet)),
    })),
    workingsSection(outcome),
    noticesSection(
      prediction,
      warnings,
      parts.map(({ title, answer }) => [title, unsaid(messagesOf(answer.result.assumptions), assumed)]),
    ),
    { title: SOURCES_TITLE, blocks: sources },
  ];
}

export function predictionExport(outcome: Outcome, parts: readonly IncludedAnswer[] = []): Export {
  const { sheet, profile, prediction } = outcome;
  const head = { title: deviceName(sheet), subtitle: `Traffic: ${trafficLabel(outcome)}` };
  return {
    name: deviceName(sheet),
    json: prediction,
    warnings: distinctNotices([
      ...replacedWarnings(outcome.sheetFrom),
      ...[prediction, ...parts.map(({ answer }) => answer.result)].flatMap(({ warnings }) => warnings),
    ]),
    csv: () => [predictionCsv(outcome), ...parts.map(({ answer }) => answerCsv(answer, profile.name))],
    document: () => ({ ...head, front: frontOf(outcome, parts), sections: sectionsOf(outcome, parts) }),
    brief: () => ({ ...head, front: frontOf(outcome, parts), sections: [] }),
  };
}

/** One part by itself, with its inputs. */
export function answerExport(answer: Answer, { traffic, scenario, deviceFrom }: Omit<Subject, 'device'>): Export {
  const { title, device, result } = answer;
  const head = { title, subtitle: `Traffic: ${traffic.name}` };
  const sourceFacts = [...(device ? deviceFacts(device, deviceFrom) : []), ...questionFacts(traffic, scenario)];
  return {
    name: title,
    json: result,
    warnings: result.warnings,
    csv: () => [answerCsv(answer, traffic.name, sourceRows(sourceFacts))],
    document() {
      const { front = [], blocks, sources = [] } = answer;
      const inputs = trafficSection(traffic, scenario);
      const warnings = front.length > 0 ? messagesOf(result.warnings) : [];
      const inFull = withoutWarnings(blocks, warnings);
      const sections: Section[] = [
        ...(front.length > 0
          ? [inputs, { title: 'The answer in full', blocks: inFull }]
          : [{ title: null, blocks }, inputs]),
        noticesSection(result, warnings),
        { title: SOURCES_TITLE, blocks: [...(device ? sourceBlocks(device, deviceFrom) : []), ...sources] },
      ];
      return { ...head, front, sections };
    },
    brief: () => ({ ...head, front: answer.brief ?? answer.blocks, sections: [] }),
  };
}
