// Builds dist/library: the bundle, and those declarations that its entry leads to.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { build } from 'vite';

const root = join(import.meta.dirname, '../..');
const outDir = join(root, 'dist/library');
const RELATIVE_IMPORT = /(?<=(?:from |import\()['"])\.[^'"]*/g;

/** @param {string} folder */
function emitDeclarations(folder) {
  const tsc = join(dirname(createRequire(import.meta.url).resolve('typescript/package.json')), 'bin/tsc');
  const project = join(root, 'shared/library/tsconfig.build.json');
  execFileSync(process.execPath, [tsc, '--project', project, '--outDir', folder], { stdio: 'inherit' });
}

/**
 * Adds the extensions that `nodenext` resolution requires of imports.
 * @param {string} folder
 */
function copyDeclarations(folder) {
  const modules = new Set([join('library', 'index')]);
  for (const module of modules) {
    const text = readFileSync(join(folder, `${module}.d.ts`), 'utf8');
    for (const path of text.match(RELATIVE_IMPORT) ?? []) modules.add(join(dirname(module), path));
    const target = join(outDir, 'types', `${module}.d.ts`);
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(target, text.replace(RELATIVE_IMPORT, '$&.js'));
  }
}

await build({ configFile: join(root, 'server/vite.config.ts'), mode: 'library' });

const emitted = mkdtempSync(join(tmpdir(), 'headroom-types-'));
try {
  emitDeclarations(emitted);
  copyDeclarations(emitted);
} finally {
  rmSync(emitted, { recursive: true });
}
