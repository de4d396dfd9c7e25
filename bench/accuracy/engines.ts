/** The two engines that Headroom measured, and their runs. fixtures/README.md says how. */
import { readFileSync } from 'node:fs';
import { readRuns } from '../../shared/calibrate/read-runs';
import type { Identity, Run, RunSet } from '../../shared/calibrate/runs';

export interface Engine {
  id: string;
  identity: Identity;
  measured: RunSet;
  isMix: (run: Run) => boolean;
}

export function measuredRuns(name: string): RunSet {
  return readRuns(readFileSync(`fixtures/measurements/${name}-runs.csv`, 'utf8'));
}

const ONE_CORE = {
  evidence: 'headroom',
  testMethod: 'CPU time on one virtual core of an AMD EPYC (family 25), on synthetic traffic, with no network card.',
} as const;

export const NFTABLES: Engine = {
  id: 'nftables-1.0.6',
  identity: {
    ...ONE_CORE,
    cores: 1,
    vendor: 'nftables',
    model: '1.0.6 on an EPYC core',
    ruleSet: 'With conntrack. Each rule fails on its first comparison; other shapes of rule cost up to 11 times more.',
  },
  measured: measuredRuns('nftables'),
  isMix: ({ name }) => !/^(tcp|udp)_(first|subsequent)_/.test(name),
};

export const SURICATA: Engine = {
  id: 'suricata-7.0.10',
  identity: {
    ...ONE_CORE,
    vendor: 'Suricata',
    model: '7.0.10 on an EPYC core',
    ruleSet: "15,445 Emerging Threats Open rules of 2021, in IPS mode, with Debian's default settings.",
    ipsRules: 15_445,
  },
  measured: measuredRuns('suricata'),
  isMix: ({ name }) => name.startsWith('h'),
};
