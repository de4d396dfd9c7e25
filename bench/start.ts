/** Times a short command, and the loading of the library, against another built clone such as the last release. */
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { compare } from './measure';

const REPEATS = 15;
const DEVICE = 'fortinet-fortigate-60f';

const [other] = process.argv.slice(2);
if (other === undefined) throw new Error('Give the folder of a built clone to compare with.');

function library(root: string): string[] {
  const url = pathToFileURL(resolve(root, 'dist/library/index.js')).href;
  const script = `(await import(${JSON.stringify(url)})).predict({ device: '${DEVICE}', traffic: 'office' })`;
  return ['--input-type=module', '--eval', script];
}

const CASES: Record<string, (root: string) => string[]> = {
  predict: (root) => [join(root, 'dist/server/headroom.js'), 'predict', '--device', DEVICE, '--traffic', 'office'],
  "the library's predict": library,
};

for (const [name, argumentsFor] of Object.entries(CASES)) {
  console.log(name);
  const commandIn = (root: string): string[] => [process.execPath, ...argumentsFor(root)];
  compare({ 'the other clone': commandIn(other), 'this one': commandIn('.') }, REPEATS);
}
