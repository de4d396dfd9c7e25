import { calibrate, type Calibration, type Identity } from '../../shared/calibrate/calibrate';
import { readRunsFile } from '../../shared/calibrate/read-runs';
import type { RunSet } from '../../shared/calibrate/runs';
import { scaleSheet, type LoadReading } from '../../shared/calibrate/scale';
import { testPlan } from '../../shared/calibrate/test-plan';
import { validate, type Validation } from '../../shared/calibrate/validate';
import type { SheetChoice } from '../../shared/devices/pick-sheet';
import { deviceName, type Sheet } from '../../shared/devices/sheet';
import { inFile } from '../../shared/errors';
import { readUpTo } from '../../shared/import/chunks';
import { LIMITS } from '../../shared/limits';
import { sheetInUse } from '../../shared/model/published';
import type { Terms } from '../../shared/model/terms';
import { sheetTable } from '../../shared/report/sheet-figures';
import { textFacts, textTable } from '../../shared/report/text';
import { validationFacts, validationTable } from '../../shared/report/validation';
import { displayName, fileChunks, prettyJson, printWarnings, refuseOverwriting, writeResult } from './files';
import type { ProfileOutput as Output } from './import';
import { loadDevice, loadProfile } from './inputs';
import type { TrafficOptions } from './options';

/** A fault in what is made of the runs is the file's too. */
async function withRuns<T>(path: string, use: (runs: RunSet) => T): Promise<T> {
  try {
    return use(await readRunsFile(await readUpTo(fileChunks(path), LIMITS.documentBytes)));
  } catch (error) {
    throw inFile(displayName(path), error);
  }
}

function validationText(validation: Validation): string {
  return `${textFacts(validation.device, validationFacts(validation))}\n\n${textTable(validationTable(validation))}\n`;
}

export function writeCalibration({ sheet, validation }: Calibration, { format, output }: Output): void {
  printWarnings([...sheet.warnings, ...validation.warnings]);
  writeResult(
    format === 'json' ? prettyJson(sheet) : `${validationText(validation)}\n${textTable(sheetTable(sheet))}\n`,
    output,
  );
}

export type CalibrateOptions = Output & Pick<Identity, 'vendor' | 'configuration' | 'firmware'> & { model?: string };

export async function runCalibrate(
  path: string,
  { format, output, model = displayName(path), ...identity }: CalibrateOptions,
): Promise<void> {
  refuseOverwriting(output, [path]);
  writeCalibration(await withRuns(path, (runs) => calibrate(runs, { ...identity, model })), { format, output });
}

export type ValidateOptions = Output & SheetChoice & { device: string; terms: Terms };

export async function runValidate(path: string, options: ValidateOptions): Promise<void> {
  refuseOverwriting(options.output, [path, options.device]);
  const { device: sheet } = await loadDevice(options.device, options);
  const validation = await withRuns(path, (runs) => validate(sheetInUse(sheet, options), runs));
  printWarnings(validation.warnings);
  writeResult(options.format === 'json' ? prettyJson(validation) : validationText(validation), options.output);
}

export type ScaleOptions = Output &
  SheetChoice &
  TrafficOptions & { device: string; traffic: string; reading: LoadReading[]; rules?: number };

function sheetText(sheet: Sheet): string {
  return `${deviceName(sheet)}\n  ${sheet.source}\n\n${textTable(sheetTable(sheet))}\n`;
}

export async function runScale(options: ScaleOptions): Promise<void> {
  refuseOverwriting(options.output, [options.device, options.traffic]);
  const sheet = scaleSheet(
    (await loadDevice(options.device, options)).device,
    await loadProfile(options.traffic, options),
    options.reading,
    options.rules,
  );
  printWarnings(sheet.warnings);
  writeResult(options.format === 'json' ? prettyJson(sheet) : sheetText(sheet), options.output);
}

export function runTestPlan(engine: RunSet['engine'], output: string | undefined): void {
  writeResult(testPlan(engine), output);
}
