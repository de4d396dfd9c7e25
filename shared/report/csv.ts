/** A prediction as one table: a row for each thing that it says, and each unit in a column of its own. */
import Papa from 'papaparse';
import { FORMAT_VERSION } from '../limits';
import type { Prediction } from '../model/prediction';
import { sheetInUse } from '../model/published';
import { SIZE_FOR } from '../model/size-for';
import { rescale } from '../quantity';
import { mixOf, packetsOf } from '../traffic/mix';
import type { Outcome } from './report';
import { boundOf, summarise } from './summary';
import { sheetFigures, type SheetFigure } from './sheet-figures';
import { sourceFacts } from './tables';

const COLUMNS = [
  'vendor',
  'model',
  'configuration',
  'firmware',
  'traffic',
  'record',
  'item',
  'bits_per_s',
  'goodput_bits_per_s',
  'packets_per_s',
  'flows_per_s',
  'packets_per_flow',
  'payload_bytes_per_flow',
  'unit_cost_us',
  'us_per_flow',
  'sessions',
  'fraction',
  'origin',
  'note',
  'format_version',
] as const;

type CsvRow = Partial<Record<(typeof COLUMNS)[number], string | number | null>>;

/** What a spreadsheet would run as a formula, the full-width signs too. Such a cell gets an apostrophe in front. */
const FORMULA_START = /^[=+\-@\t\r＝＋－＠]/;

function rateCells(rates: Prediction['classes'][number] | Prediction['capacity']): CsvRow {
  return {
    bits_per_s: rates.bitsPerSecond,
    goodput_bits_per_s: rates.goodputBitsPerSecond,
    packets_per_s: rates.packetsPerSecond,
    flows_per_s: rates.flowsPerSecond,
  };
}

function resultRows(prediction: Prediction): CsvRow[] {
  const { capacity, range, limits, limitedBy, datasheet, demand, singleFlow, isLowerBound, isUpperBound } = prediction;
  const rangeCells = { record: 'range', origin: range.basis === 'cross-validated' ? 'derived' : 'assumed' };
  const low = isUpperBound ? { note: 'unknown' } : { bits_per_s: range.lowBitsPerSecond };
  const high = isLowerBound ? { note: 'unknown' } : { bits_per_s: range.highBitsPerSecond };
  const total = { record: 'capacity', origin: 'derived', note: boundOf(prediction)?.name };
  const demandCells = {
    item: prediction.verdict,
    fraction: prediction.utilisation,
    note: summarise(prediction).verdict?.reason,
  };
  return [
    { ...total, item: 'total', ...rateCells(capacity) },
    { ...total, item: 'tcp', flows_per_s: capacity.tcpFlowsPerSecond },
    { ...total, item: 'udp', flows_per_s: capacity.udpFlowsPerSecond },
    { ...total, item: 'other', flows_per_s: capacity.otherFlowsPerSecond },
    { ...rangeCells, item: 'low', ...low },
    { ...rangeCells, item: 'high', ...high },
    {
      record: 'single-flow',
      ...(singleFlow ? { bits_per_s: singleFlow.bitsPerSecond, origin: singleFlow.origin } : { note: 'unknown' }),
    },
    ...(datasheet
      ? [{ record: 'datasheet', item: datasheet.label, bits_per_s: datasheet.bitsPerSecond, note: 'unverified' }]
      : []),
    ...(demand ? [{ record: 'demand', bits_per_s: demand.bitsPerSecond, ...demandCells }] : []),
    ...(prediction.otherTerms
      ? [
          {
            record: 'other-model',
            item: prediction.otherTerms.terms,
            bits_per_s: prediction.otherTerms.bitsPerSecond,
            origin: 'derived',
          },
        ]
      : []),
    ...SIZE_FOR.flatMap((item) => {
      const moment = prediction.peaks?.[item];
      if (!moment) return [];
      const { bitsPerSecond, packetsPerSecond, newSessionsPerSecond, openSessions, utilisation, startSeconds } = moment;
      const rates = { bits_per_s: bitsPerSecond, packets_per_s: packetsPerSecond, flows_per_s: newSessionsPerSecond };
      const note = startSeconds === null ? null : `${moment.intervalSeconds} s from ${startSeconds} s`;
      return [
        { record: 'load', item, ...rates, sessions: openSessions, fraction: utilisation, origin: 'derived', note },
      ];
    }),
    ...limits.map(({ kind, bitsPerSecond, origin }) => ({
      record: 'limit',
      item: kind,
      bits_per_s: bitsPerSecond,
      origin,
      note: kind === limitedBy ? 'binds' : null,
    })),
    ...prediction.classes.map((entry) => ({ ...total, record: 'class', item: entry.name, ...rateCells(entry) })),
    ...prediction.lineItems.map((item) => ({
      record: 'cost',
      item: item.label,
      [{ packets: 'packets_per_flow', bytes: 'payload_bytes_per_flow', flows: 'sessions' }[item.unit]]:
        item.quantityPerFlow,
      unit_cost_us: rescale(item.unitCostSeconds, 1e6),
      us_per_flow: rescale(item.secondsPerFlow, 1e6),
      fraction: item.share,
      origin: item.origin,
    })),
  ];
}

const UNIT_COLUMNS: Record<SheetFigure['unit'], keyof CsvRow> = {
  seconds: 'unit_cost_us',
  fraction: 'fraction',
  'bit/s': 'bits_per_s',
  'packets/s': 'packets_per_s',
  'sessions/s': 'flows_per_s',
  sessions: 'sessions',
};

function figureRow({ label, figure, unit }: SheetFigure): CsvRow {
  const row = { record: 'device', item: label };
  if (!figure) return { ...row, note: 'unknown' };
  const value = unit === 'seconds' ? rescale(figure.value, 1e6) : figure.value;
  return { ...row, [UNIT_COLUMNS[unit]]: value, origin: figure.origin, note: figure.note };
}

function inputRows({ sheet, profile, prediction }: Outcome): CsvRow[] {
  return [
    ...sheetFigures(sheetInUse(sheet, prediction.scenario)).map(figureRow),
    ...mixOf(profile).classes.map(({ definition, flowShare, perFlow }) => ({
      record: 'traffic',
      item: definition.name,
      packets_per_flow: packetsOf(perFlow),
      payload_bytes_per_flow: perFlow.payloadBytes,
      fraction: flowShare,
      origin: definition.origin,
      note: definition.transport,
    })),
    ...sourceFacts(sheet, profile, prediction).map(([item, note]) => ({ record: 'source', item, note })),
  ];
}

export function reportCsv(outcome: Outcome): string {
  const { device, traffic, warnings, assumptions, vendorQuestions } = outcome.prediction;
  const { vendor, model, configuration, firmware } = device;
  const common: CsvRow = {
    vendor,
    model,
    configuration,
    firmware,
    traffic: traffic.name,
    format_version: FORMAT_VERSION,
  };
  const rows: CsvRow[] = [
    ...resultRows(outcome.prediction),
    ...warnings.map(({ code, message }) => ({ record: 'warning', item: code, note: message })),
    ...assumptions.map(({ code, message }) => ({ record: 'assumption', item: code, note: message })),
    ...vendorQuestions.map((note) => ({ record: 'question', note })),
    ...inputRows(outcome),
  ];
  const data = rows.map((row) => COLUMNS.map((column) => row[column] ?? common[column] ?? null));
  // A semicolon is quoted too, or a spreadsheet that splits on it would find a new cell there.
  const quotes = (cell: unknown): boolean => typeof cell === 'string' && cell.includes(';');
  const text = Papa.unparse({ fields: [...COLUMNS], data }, { escapeFormulae: FORMULA_START, quotes, newline: '\r\n' });
  // The byte order mark makes Excel read the file as UTF-8.
  return `\uFEFF${text}\r\n`;
}
