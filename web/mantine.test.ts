import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../fixtures/testing/needs';

function classesIn(folder: string, ending: RegExp): Map<string, string> {
  const files = readdirSync(join(ROOT, folder)).filter((file) => ending.test(file));
  const namesIn = (file: string) => readFileSync(join(ROOT, folder, file), 'utf8').match(/\bm_[\da-f]{6,8}\b/g) ?? [];
  return new Map(files.flatMap((file) => namesIn(file).map((name) => [name, file])));
}

test('mantine.css imports the styles of every component in use', () => {
  const fileOf = classesIn('node_modules/@mantine/core/styles', /(?<!layer)\.css$/);
  const styled = classesIn('dist/web/assets', /\.css$/);
  const used = [...classesIn('dist/web/assets', /\.js$/).keys()].filter((name) => fileOf.has(name));
  expect(used.length).toBeGreaterThan(50);
  expect(new Set(used.filter((name) => !styled.has(name)).map((name) => fileOf.get(name)))).toEqual(new Set());
});
