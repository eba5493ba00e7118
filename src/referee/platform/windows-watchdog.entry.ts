// Cleans up after a referee on Windows. Each line of its input lists the running trees, as PID@START.
import fs from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { pathsIn } from '../../repository/files.js';
import { killDescendants } from './windows-tree.js';

const [temporaryPrefix] = process.argv.slice(2);
let running = '';
try {
  for await (const line of createInterface(process.stdin)) running = line;
} catch {
  // A pipe that broke says the same as one that was closed.
}

// The first process of each tree has ended with the referee, in whose job object Node put it.
const roots = [...running.matchAll(/(\d+)@(\d+)/g)].map(([, pid, start]) => ({
  pid: Number(pid),
  startedAt: Number(start),
  endedAt: Date.now(),
}));
if (roots.length > 0) await killDescendants(roots);
for (const folder of pathsIn(path.dirname(temporaryPrefix))) {
  if (folder.startsWith(temporaryPrefix))
    await fs.promises.rm(folder, { recursive: true, force: true, maxRetries: 10 });
}
