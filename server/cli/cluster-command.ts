import type { Command } from 'commander';

export function addCluster(_program: Command): void {}
