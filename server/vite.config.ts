import { defineConfig } from 'vite';

export default defineConfig({
  root: import.meta.dirname,
  logLevel: 'warn',
  // Bundled, it loads in half the time, which every command pays.
  ssr: { noExternal: ['commander'] },
  build: {
    ssr: true,
    target: 'node20',
    outDir: '../dist/server',
    emptyOutDir: true,
    rolldownOptions: {
      input: { headroom: 'headroom.ts', worker: 'pool/worker.ts' },
      output: {
        // Every chunk stands beside the entry, so `../web` is the built application from any of them.
        chunkFileNames: '[name]-[hash].js',
        // The capture reader's constants must stay `const` and in one chunk, or V8 loads them afresh for every packet.
        topLevelVar: false,
        codeSplitting: { groups: [{ name: 'capture', test: /shared[\\/]import[\\/](capture|flows)[\\/]/ }] },
      },
    },
  },
});
