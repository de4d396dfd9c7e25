export const PAPERS = ['a4', 'letter'] as const;
export type Paper = (typeof PAPERS)[number];
export const DEFAULT_PAPER: Paper = 'a4';
