/** `headroom list`. */
import { FORMAT_VERSION } from '../../../shared/base/limits';
import { CATALOGUE } from '../../../shared/catalogue/devices';
import { PRESETS } from '../../../shared/catalogue/presets';
import { deviceName, EVIDENCE_LABELS } from '../../../shared/devices/sheet';
import { table } from '../../../shared/explain/blocks';
import { textFacts, textTable } from '../../../shared/explain/terminal';
import type { OutputOptions } from '../options/common';
import { prettyJson, writeResult } from './files';

export function runList({ format, output }: OutputOptions): void {
  const devices = CATALOGUE.map(({ id, version, document }) => ({
    id,
    version,
    name: deviceName(document),
    evidence: document.evidence,
  }));
  const presets = PRESETS.map(({ id, version, document }) => ({ id, version, name: document.name }));
  const sections = [
    textTable(
      table(
        'Devices',
        ['Id', 'Name', 'Evidence'],
        devices.map(({ id, name, evidence }) => [id, name, EVIDENCE_LABELS[evidence]]),
      ),
    ),
    textFacts(
      'Traffic presets',
      presets.map(({ id, name }) => [id, name]),
    ),
  ];
  const list = { formatVersion: FORMAT_VERSION, kind: 'built-ins', devices, presets };
  writeResult(format === 'json' ? prettyJson(list) : `${sections.join('\n\n')}\n`, output);
}
