/** The overrides that keep a user's configuration inside our folder, with its inspection and logging work intact. */
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { HOME_NETWORK } from '../traffic/frames';

type Settings = ReadonlyMap<string, string>;
type Override = [name: string, value: string];

export const COUNTERS_FILE = 'headroom-counters.log';

const FIXED: Override[] = [
  ['runmode', 'single'],
  ['detect.delayed-detect', 'no'],
  ['stats.enabled', 'yes'],
  // Only the counters at the end of a capture are wanted.
  ['stats.interval', '3600'],
  // Its sandbox would hide the captures, and its choice of cores is meant for the live sensor.
  ['security.landlock.enabled', 'no'],
  ['threading.set-cpu-affinity', 'no'],
  ['detect.sgh-mpm-caching', 'no'],
  ['coredump.max-dump', '0'],
];

/** Reads the output of `suricata --dump-config`. */
export function parseSettings(dump: string): Settings {
  return new Map([...dump.matchAll(/^(\S+) = (.*)$/gm)].map(([, name = '', value = '']) => [name, value]));
}

/** A relative name lands in the log folder, which is ours. */
function confined(name: string, value: string, index: number): Override[] {
  if (/^logging\.outputs\.\d+$/.test(name)) return [[`${name}.${value}.enabled`, value === 'console' ? 'yes' : 'no']];
  if (/^outputs\.\d+$/.test(name) && /^(syslog|lua|stats|alert-prelude)$/.test(value)) {
    return [[`${name}.${value}.enabled`, 'no']];
  }
  if (!/^(outputs|profiling)\./.test(name)) return [];
  if (name.endsWith('.filename')) return [[name, `output-${index}`]];
  if (name.endsWith('dir')) return [[name, '.']];
  if (/^outputs\.\d+\.[^.]+\.filetype$|\.eve-log\.type$/.test(name)) return [[name, 'regular']];
  return [];
}

function countersOutput(settings: Settings): Override[] {
  const item = `outputs.${[...settings.keys()].filter((name) => /^outputs\.\d+$/.test(name)).length}`;
  return [
    [item, 'stats'],
    [`${item}.stats.enabled`, 'yes'],
    [`${item}.stats.filename`, COUNTERS_FILE],
  ];
}

/** Most rules skip traffic that has no end in the home network. */
function homeNetwork(settings: Settings): Override[] {
  const name = 'vars.address-groups.HOME_NET';
  const own = settings.get(name);
  return own === undefined || /^\[?any\]?$/i.test(own) ? [] : [[name, `[${own},${HOME_NETWORK}]`]];
}

export function overrides(settings: Settings, folder: string): string[] {
  const all: Override[] = [
    ...FIXED,
    ...[...settings].flatMap(([name, value], index) => confined(name, value, index)),
    ...countersOutput(settings),
    ...homeNetwork(settings),
    ['pid-file', join(folder, 'pid')],
  ];
  // Another user could not enter the folder.
  if (settings.has('run-as.user')) all.push(['run-as.user', userInfo().username]);
  return all.flatMap(([name, value]) => ['--set', `${name}=${value}`]);
}
