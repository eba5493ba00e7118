import fs from 'node:fs';
import { pathsIn } from './files.js';

/** For where nothing can be awaited. Before 24.13.1, Node 24's `rmSync` aborts on a Windows path beyond ASCII. */
export function removeNow(place: string): void {
  if (process.platform !== 'win32') return fs.rmSync(place, { recursive: true, force: true });
  const status = fs.lstatSync(place, { throwIfNoEntry: false });
  if (!status) return;
  if (!status.isDirectory()) return fs.unlinkSync(place);
  for (const inner of pathsIn(place)) removeNow(inner);
  fs.rmdirSync(place);
}
