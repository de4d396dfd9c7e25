/** The command line loads these without their schema, which would slow every command. */

export const INSTANCES_RANGE = { min: 1, max: 1024 };
export const DEPTH_BYTES_RANGE = { min: 1, max: 1e12 };

/** The moments of recorded traffic that can be sized for. */
export const SIZE_FOR = ['mean', 'p95', 'busiest'] as const;
export type SizeFor = (typeof SIZE_FOR)[number];

/** Which terms a prediction uses: all that the sheet holds, or only the papers'. */
export const TERMS = ['extended', 'published'] as const;
export type Terms = (typeof TERMS)[number];
