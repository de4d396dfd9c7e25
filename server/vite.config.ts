import { chmodSync, cpSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, posix } from 'node:path';
import { defineConfig, type Plugin } from 'vite';
import manifest from '../package.json' with { type: 'json' };

/** Swagger UI finds its files by `__dirname`, which a bundle lacks. */
function swaggerUiFiles(): Plugin {
  const source = dirname(createRequire(import.meta.url).resolve('@fastify/swagger-ui'));
  return {
    name: 'swagger-ui-files',
    transform: {
      filter: { id: /@fastify\/swagger-ui\//, code: '__dirname' },
      handler: (code, id) =>
        code.replaceAll('__dirname', `import.meta.dirname + '/${posix.dirname(id.replace(/.*@fastify\//, ''))}'`),
    },
    writeBundle: ({ dir = '' }) => cpSync(join(source, 'static'), join(dir, 'swagger-ui/static'), { recursive: true }),
  };
}

/** npm marks the program as such only when it first links it, and `npx headroom` would fail after the next build. */
function executable(): Plugin {
  return { name: 'executable', writeBundle: ({ dir = '' }) => chmodSync(join(dir, 'headroom.js'), 0o755) };
}

/** The command line, or with `--mode library` the library. */
export default defineConfig(({ mode }) => {
  const isLibrary = mode === 'library';
  return {
    root: import.meta.dirname,
    logLevel: 'warn',
    plugins: isLibrary ? [] : [swaggerUiFiles(), executable()],
    // Whatever is not in `dependencies` is bundled. Commander then loads in half the time, which every command pays.
    // Fastify's static and Swagger UI plugins support Node 20 only under our `overrides`, which npm ignores in a dependency.
    ssr: { noExternal: true, external: Object.keys(manifest.dependencies) },
    build: {
      ssr: true,
      target: 'node20',
      outDir: isLibrary ? '../dist/library' : '../dist/server',
      emptyOutDir: true,
      license: !isLibrary && { fileName: 'bundled-licences.md' },
      rolldownOptions: {
        input: isLibrary ? '../shared/library/index.ts' : { headroom: 'headroom.ts', worker: 'pool/worker.ts' },
        // Otherwise the library's entry would also export whatever its chunks share.
        ...(isLibrary && { preserveEntrySignatures: 'strict' }),
        output: {
          // Every chunk stands beside the entry, so `../web` is the built application from any of them.
          chunkFileNames: '[name]-[hash].js',
          // The capture reader's constants must stay `const` and in one chunk, or V8 loads them afresh for every packet.
          topLevelVar: false,
          codeSplitting: { groups: [{ name: 'capture', test: /shared[\\/]import[\\/](capture|flows)[\\/]/ }] },
        },
      },
    },
  };
});
