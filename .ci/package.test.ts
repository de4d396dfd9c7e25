/** Installs the package outside the checkout, in both ways, and uses it. `npm run test:package` runs this alone. */
import { execFile } from 'node:child_process';
import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { builtinModules } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { describeLibrary } from '../fixtures/freeze/surface';
import { browsing, pcap } from '../fixtures/testing/captures';
import { RELEASES } from '../fixtures/testing/frozen';
import { ROOT } from '../fixtures/testing/needs';
import { pdfText, startServer } from '../fixtures/testing/program';
import manifest from '../package.json';

const INSTALL_MILLISECONDS = 600_000;
const CAPTURE = pcap(browsing());
const scratch = mkdtempSync(join(tmpdir(), 'headroom-package-'));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

// Vitest's NODE_ENV would build React for development, and its NODE_PATH would lend our own packages.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(NODE_(ENV|PATH)|GIT_.*)$/.test(name)),
);

async function run(cwd: string, program: string, ...args: string[]): Promise<string> {
  const running = promisify(execFile)(program, args, { cwd, env });
  const { stdout } = await running.catch((error) => Promise.reject(new Error(`${error.message}${error.stdout}`)));
  return stdout;
}

async function tarball(): Promise<string> {
  await run(ROOT, 'npm', 'pack', '--pack-destination', scratch);
  return join(scratch, `${manifest.name}-${manifest.version}.tgz`);
}

/** Of the working tree as it is, committed or not. */
async function gitUrl(): Promise<string> {
  const repository = join(scratch, 'headroom.git');
  const settings = ['user.name=Test', 'user.email=test@example.com', 'commit.gpgsign=false'].flatMap((s) => ['-c', s]);
  const git = (...args: string[]) =>
    run(ROOT, 'git', ...settings, '--git-dir', repository, '--work-tree', ROOT, ...args);
  await run(scratch, 'git', 'init', '--bare', repository);
  await git('add', '--all');
  await git('commit', '--quiet', '--message', 'Snapshot');
  return `git+${pathToFileURL(repository).href}`;
}

function filesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((path) => /\.\w+$/.test(path));
}

function packagesLoadedBy(code: string): string[] {
  // A `require` that opens a string is only code that Ajv could write out.
  const loads =
    /(?:^import .*?|\bimport\(|(?<![`"])require(?:\$\d+)?(?:\.resolve)?\()["`]((?:@[\w-]+\/)?\w[\w.-]*)["`/]/gm;
  return [...code.replace(/^\s*(\*|\/[*/]).*/gm, '').matchAll(loads)]
    .map(([, name]) => name!)
    .filter((name) => !builtinModules.includes(name));
}

test('the lock file names no registry', () => {
  expect(readFileSync(join(ROOT, 'package-lock.json'), 'utf8')).not.toContain('"resolved"');
});

describe.for([tarball, gitUrl].map((make) => ({ name: make.name, make })))(
  'installed from a $name',
  ({ name, make }) => {
    const project = join(scratch, name);
    const installed = join(project, 'node_modules', manifest.name);
    const program = join(project, 'node_modules/.bin/headroom');
    const headroom = (...args: string[]) => run(project, program, ...args);

    beforeAll(async () => {
      mkdirSync(project);
      writeFileSync(join(project, 'package.json'), '{ "private": true, "type": "module" }');
      writeFileSync(join(project, 'office.pcap'), CAPTURE);
      await run(
        project,
        'npm',
        'install',
        '--engine-strict',
        '--prefer-offline',
        '--no-audit',
        '--no-fund',
        await make(),
      );
    }, INSTALL_MILLISECONDS);

    test('it holds only what is built, with no path of this machine', () => {
      const files = filesIn(installed).filter((path) => !path.startsWith('node_modules'));
      const built =
        /^dist\/(web|server|library)\/.*\.(js|d\.ts|html|css|svg|png|md|gz|trie)$|^dist\/server\/fonts\/.*(\.ttf|\.woff2|\/unicode\.json)$/;
      expect(files.filter((path) => !built.test(path)).toSorted()).toEqual(['README.md', 'package.json']);
      expect(files.filter((path) => readFileSync(join(installed, path), 'utf8').includes(`${ROOT}/`))).toEqual([]);
    });

    test('its dependencies are the packages that it loads', () => {
      const loaded = filesIn(installed)
        .filter((path) => /^dist\/(server|library)\/[^/]+\.js$/.test(path))
        .flatMap((path) => packagesLoadedBy(readFileSync(join(installed, path), 'utf8')));
      expect(new Set(loaded)).toEqual(new Set(Object.keys(manifest.dependencies)));
    });

    test('it imports a capture, and predicts to JSON and to PDF', async (context) => {
      expect(await headroom('--version')).toBe(`${manifest.version}\n`);
      await headroom('import', 'office.pcap', '--output', 'office.json');
      expect(JSON.parse(readFileSync(join(project, 'office.json'), 'utf8')).observed.packets).toBe(210);
      const predict = ['predict', '--device', 'sonicwall-e5500', '--traffic', 'office.json'];
      expect(JSON.parse(await headroom(...predict, '--format', 'json')).capacity.bitsPerSecond).toBeGreaterThan(1e6);
      await headroom(...predict, '--output', 'report.pdf');
      expect(pdfText(context, readFileSync(join(project, 'report.pdf')))).toContain('E5500');
    });

    test('it serves the application, the API and its documentation', async (context) => {
      const { url } = await startServer(undefined, { program });
      for (const page of [`${url}/`, `${url}/api/v1/docs/`]) {
        const links = [...(await (await fetch(page)).text()).matchAll(/(?:src|href)="([^"]+\.(?:js|css))"/g)];
        expect(links.length).toBeGreaterThan(1);
        for (const [, link] of links) {
          const asset = await fetch(new URL(link!, page));
          expect([link, asset.headers.get('content-type')]).toEqual([link, expect.stringMatching(/javascript|css/)]);
          await asset.arrayBuffer();
        }
      }
      const post = (path: string, type: string, body: BodyInit) =>
        fetch(`${url}/api/v1/${path}`, { method: 'POST', headers: { 'content-type': type }, body });
      const traffic = await (await post('imports', 'application/octet-stream', new Uint8Array(CAPTURE))).json();
      expect(traffic.observed.packets).toBe(210);
      const question = JSON.stringify({ device: 'sonicwall-e5500', traffic });
      const pdf = await post('predictions?format=pdf', 'application/json', question);
      expect(pdfText(context, new Uint8Array(await pdf.arrayBuffer()))).toContain('E5500');
    });

    test('the library exports its documented names alone', async () => {
      const code = `console.log(JSON.stringify(Object.keys(await import('${manifest.name}'))))`;
      const names = JSON.parse(await run(project, process.execPath, '--input-type=module', '--eval', code));
      expect(names).toEqual(describeLibrary().values);
    });

    test("the library's documented example runs", async () => {
      const [, example] = /```js\n(.*?)```/s.exec(readFileSync(join(ROOT, 'docs/library.md'), 'utf8'))!;
      writeFileSync(join(project, 'example.js'), example!);
      expect((await run(project, process.execPath, 'example.js')).trim().split('\n')).toEqual([
        expect.stringMatching(/^\d+ Mbit\/s, limited by [a-z-]+: (fits|marginal|no)$/),
        expect.stringMatching(/^With an IPS: [A-Z]/),
        'scenario.targetUtilisation: Must be at most 100%.',
      ]);
    });

    test.for([
      ['nodenext', 'nodenext'],
      ['bundler', 'preserve'],
    ])('its types compile under %s resolution', async ([moduleResolution, module]) => {
      const files = ['testing', ...RELEASES].map((folder) => {
        copyFileSync(join(ROOT, 'fixtures', folder, 'consumer.ts'), join(project, `${folder}.ts`));
        return `${folder}.ts`;
      });
      const compilerOptions = {
        module,
        moduleResolution,
        target: 'es2022',
        strict: true,
        skipLibCheck: false,
        types: [],
      };
      writeFileSync(join(project, 'tsconfig.json'), JSON.stringify({ compilerOptions, files }));
      expect(await run(project, join(ROOT, 'node_modules/.bin/tsc'), '--noEmit')).toBe('');
    });
  },
);
