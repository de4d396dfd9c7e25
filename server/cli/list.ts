import { CATALOGUE } from '../../shared/devices/catalogue';
import { deviceName, EVIDENCE_LABELS } from '../../shared/devices/sheet';
import { table } from '../../shared/report/table';
import { textFacts, textTable } from '../../shared/report/text';
import { PRESETS } from '../../shared/traffic/presets';
import { prettyJson, writeResult } from './files';

export function runList(format: string): void {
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
  writeResult(format === 'json' ? prettyJson({ devices, presets }) : `${sections.join('\n\n')}\n`, undefined);
}
