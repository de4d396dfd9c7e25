/** `headroom calibrate`, `validate`, `scale` and `test-plan`. */
import { z } from 'zod';
import { parseDocument } from '../../../shared/base/schema';
import { readRunsFile } from '../../../shared/calibrate/read-runs';
import { defaultNames, type Identity, type RunSet } from '../../../shared/calibrate/runs';
import { readingsSchema, scaleSheet, type LoadReading } from '../../../shared/calibrate/scale';
import { testPlan, type TestPlanName } from '../../../shared/calibrate/test-plan';
import type { SheetChoice } from '../../../shared/devices/pick-sheet';
import { deviceName, sheetSchema, type Sheet } from '../../../shared/devices/sheet';
import { sheetTable } from '../../../shared/explain/sheet-figures';
import { textFacts, textTable } from '../../../shared/explain/terminal';
import type { TermSet } from '../../../shared/model/choices';
import { sheetInUse } from '../../../shared/model/sheet-costs';
import {
  calibrate,
  validate,
  validationFacts,
  validationTable,
  type Calibration,
  type Validation,
} from '../../../shared/questions/calibration';
import { refuseOtherFormats, type OutputOptions } from '../options/common';
import type { TrafficOptions } from '../options/traffic';
import { namingFlags, withFlagNames } from '../options/values';
import { displayName, prettyJson, printWarnings, refuseOverwriting, withDocument, writeResult } from './files';
import { loadDevice, loadProfile } from './inputs';

const IDENTITY_FLAGS = {
  vendor: '--vendor',
  model: '--model',
  configuration: '--configuration',
  firmware: '--firmware',
  features: '--features',
};

function withRuns<T>(path: string, use: (runs: RunSet) => T): Promise<T> {
  return withDocument(path, async (bytes) => use(await readRunsFile(bytes)));
}

function validationText(validation: Validation): string {
  return `${textFacts(validation.device, validationFacts(validation))}\n\n${textTable(validationTable(validation))}\n`;
}

export function writeCalibration({ sheet, validation }: Calibration, { format, output }: OutputOptions): void {
  printWarnings([...sheet.warnings, ...validation.warnings]);
  writeResult(
    format === 'json' ? prettyJson(sheet) : `${validationText(validation)}\n${textTable(sheetTable(sheet))}\n`,
    output,
  );
}

export type CalibrateOptions = OutputOptions & Partial<Pick<Identity, keyof typeof IDENTITY_FLAGS>>;

export async function runCalibrate(path: string, { format, output, ...identity }: CalibrateOptions): Promise<void> {
  refuseOverwriting(output, [path]);
  try {
    parseDocument(z.object({ features: sheetSchema.shape.features }), identity);
    const fit = (runs: RunSet): Calibration =>
      calibrate(runs, { ...defaultNames(runs, displayName(path)), ...identity });
    writeCalibration(await withRuns(path, fit), { format, output });
  } catch (error) {
    throw withFlagNames(IDENTITY_FLAGS, error);
  }
}

export type ValidateOptions = OutputOptions & SheetChoice & { device: string; terms: TermSet };

export async function runValidate(path: string, options: ValidateOptions): Promise<void> {
  refuseOverwriting(options.output, [path, options.device]);
  const { device: sheet } = await loadDevice(options.device, options);
  const validation = await withRuns(path, (runs) => validate(sheetInUse(sheet, options), runs));
  printWarnings([...sheet.warnings, ...validation.warnings]);
  writeResult(options.format === 'json' ? prettyJson(validation) : validationText(validation), options.output);
}

export type ScaleOptions = OutputOptions &
  SheetChoice &
  TrafficOptions & { device: string; traffic: string; reading: LoadReading[]; rules?: number };

function sheetText(sheet: Sheet): string {
  return `${deviceName(sheet)}\n  ${sheet.source}\n\n${textTable(sheetTable(sheet))}\n`;
}

export async function runScale(options: ScaleOptions): Promise<void> {
  refuseOverwriting(options.output, [options.device, options.traffic]);
  const { readings } = namingFlags({ readings: '--reading' }, () =>
    parseDocument(z.object({ readings: readingsSchema }), { readings: options.reading }),
  );
  const { device } = await loadDevice(options.device, options);
  const traffic = await loadProfile(options.traffic, options);
  const sheet = scaleSheet(device, traffic, readings, options.rules);
  printWarnings([...device.warnings, ...traffic.warnings, ...sheet.warnings]);
  writeResult(options.format === 'json' ? prettyJson(sheet) : sheetText(sheet), options.output);
}

export function runTestPlan(engine: TestPlanName, output: string | undefined): void {
  refuseOtherFormats(output, ['csv']);
  writeResult(testPlan(engine), output);
}
