import { scenarioSchema } from '../../shared/model/scenario';
import { chapterExport } from '../../shared/report/export';
import { parseDocument } from '../../shared/schema';
import { clusterChapter } from '../../shared/sizing/cluster/chapter';
import { clusterSettingsSchema, type ClusterSettings } from '../../shared/sizing/cluster/settings';
import { runExport } from './export';
import { loadDevice, loadProfile } from './inputs';
import type { PredictOptions } from './predict';
import { scenarioOf } from './scenario-options';

/** Most flags are named as their settings are. These take a unit instead of naming one, or are shorter. */
export interface ClusterOptions extends PredictOptions, Partial<ClusterSettings> {
  maxDelay?: number;
  window?: number;
  roundTrip?: number;
  ackFactor?: number;
  localityBufferSize?: number;
}

function settingsOf(options: ClusterOptions): ClusterSettings {
  return parseDocument(clusterSettingsSchema.strip(), {
    ...options,
    maxDelaySeconds: options.maxDelay,
    windowBytes: options.window,
    roundTripSeconds: options.roundTrip,
    acknowledgementFactor: options.ackFactor,
    localityBufferBytes: options.localityBufferSize,
  });
}

export function runCluster(options: ClusterOptions): Promise<void> {
  return runExport(options, [options.device, options.traffic], async () => {
    const subject = {
      ...(await loadDevice(options.device, options)),
      traffic: await loadProfile(options.traffic, options),
      scenario: parseDocument(scenarioSchema, scenarioOf(options)),
    };
    return chapterExport(clusterChapter(subject, settingsOf(options)), subject);
  });
}
