/** The command line loads these without their schema, which would slow every command. */

export const INSTANCES_RANGE = { min: 1, max: 1024 };
export const DEPTH_BYTES_RANGE = { min: 1, max: 1e12 };
