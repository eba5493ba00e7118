import fs from 'node:fs';
import path from 'node:path';
import { scratchFolder } from './scratch.js';

export const ROOT = path.resolve(import.meta.dirname, '../..');
export const LIBRARY_PAGE = fs.readFileSync(path.join(ROOT, 'docs/library.md'), 'utf8');
export const LIBRARY_EXAMPLE = /```ts\n(.*?)```/s.exec(LIBRARY_PAGE)?.[1] ?? '';

/** A project that depends on this package. */
export function project(files: Record<string, string>) {
  const folder = scratchFolder({ 'package.json': '{"type": "module"}', ...files });
  fs.mkdirSync(path.join(folder, 'node_modules'));
  fs.symlinkSync(ROOT, path.join(folder, 'node_modules/blastdeck'));
  return folder;
}
