/** What Linux says of a running process. */
import { readFileSync } from 'node:fs';

/** USER_HZ, the unit of /proc, on every architecture that Node runs on. */
const TICKS_PER_SECOND = 100;
/** Fields 14, 15 and 39 in proc_pid_stat(5), counted here from field 3, which follows the name. */
const STAT = { userTicks: 11, systemTicks: 12, core: 36 };

function statFields(pid: number | undefined): string[] {
  const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
  return stat.slice(stat.lastIndexOf(')') + 2).split(' ');
}

/** User and system time of all its threads, those that have ended too. */
export function cpuSecondsOf(pid: number | undefined): number {
  const fields = statFields(pid);
  return (Number(fields[STAT.userTicks]) + Number(fields[STAT.systemTicks])) / TICKS_PER_SECOND;
}

/** The one that it last ran on. */
export function coreOf(pid: number | undefined): number {
  return Number(statFields(pid)[STAT.core]);
}
