// Windows has no process groups, and Node's job object lets go of a child's children. A process does keep the id of
// its parent after that has ended, so a tree is found in the list of processes.
import path from 'node:path';
import { helperOutput } from './spawn.js';

export interface ListedProcess {
  readonly pid: number;
  readonly parent: number;
  /** As `Date.now()` gives it. Wine does not tell. */
  readonly startedAt?: number;
}

/** The first process of a tree, and the time in which its id was its own. */
export interface TreeRoot {
  readonly pid: number;
  readonly startedAt: number;
  readonly endedAt: number;
}

/** Windows stamps a process by a clock that moves in steps of 16 ms. */
const CLOCK_STEP_MS = 20;
const SEARCHES = 5;

export function systemProgram(...parts: string[]): string {
  return path.join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', ...parts);
}

/** Quickest first. The newest Windows has no wmic, and Wine's has no dates. */
const LISTERS = [
  [systemProgram('wbem', 'wmic.exe'), 'process', 'get', 'CreationDate,ParentProcessId,ProcessId'],
  [
    ...[systemProgram('WindowsPowerShell', 'v1.0', 'powershell.exe'), '-NoProfile', '-NonInteractive', '-Command'],
    "Get-WmiObject Win32_Process | ForEach-Object { $_.CreationDate, $_.ParentProcessId, $_.ProcessId -join ' ' }",
  ],
  [systemProgram('wbem', 'wmic.exe'), 'process', 'get', 'ParentProcessId,ProcessId'],
];
let workingLister: string[] | undefined;

/** A date such as 20240131235959.123456+060, whose offset is in minutes. */
function parseDate(text: string): number {
  const local = text.replace(/^(....)(..)(..)(..)(..)(......).*/, '$1-$2-$3T$4:$5:$6Z');
  return Date.parse(local) - Number(text.slice(-4)) * 60_000;
}

export function parseProcessList(text: string): ListedProcess[] {
  return [...text.matchAll(/^(?:(\d{14}\.\d{6}[+-]\d{3}) +)?(\d+) +(\d+)\s*?$/gm)].map(([, date, parent, pid]) => ({
    pid: Number(pid),
    parent: Number(parent),
    startedAt: date ? parseDate(date) : undefined,
  }));
}

async function listProcesses(): Promise<ListedProcess[]> {
  for (const lister of workingLister ? [workingLister] : LISTERS) {
    // Only digits matter, so dropping the zero bytes is enough for UTF-16.
    const listed = parseProcessList((await helperOutput(lister)).replaceAll('\0', ''));
    if (listed.length === 0) continue;
    workingLister = lister;
    return listed;
  }
  return [];
}

/** Windows soon gives an id to another process, so a child counts only if it started while its parent had that id. */
export function descendantsOf(roots: readonly TreeRoot[], listed: readonly ListedProcess[], now: number): TreeRoot[] {
  const family = new Map(roots.map((root) => [root.pid, root]));
  for (const parent of family.values()) {
    for (const { pid, startedAt = parent.startedAt } of listed.filter((other) => other.parent === parent.pid)) {
      const isChild = startedAt >= parent.startedAt - CLOCK_STEP_MS && startedAt <= parent.endedAt + CLOCK_STEP_MS;
      if (isChild && !family.has(pid)) family.set(pid, { pid, startedAt, endedAt: now });
    }
  }
  return [...family.values()].slice(roots.length);
}

/** Ends all that `roots` started. They have ended themselves. */
export async function killDescendants(roots: readonly TreeRoot[]): Promise<void> {
  const ended = [...roots];
  // A process may start another between the listing and its end.
  for (let search = 0; search < SEARCHES; search++) {
    const found = descendantsOf(ended, await listProcesses(), Date.now());
    if (found.length === 0) return;
    for (const { pid } of found) {
      try {
        process.kill(pid, 'SIGKILL');
      } catch {
        // It had ended already.
      }
    }
    ended.push(...found);
  }
}
