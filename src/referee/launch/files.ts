import { isClutter } from './submission.js';

/** Whether a file or folder of this name is no part of a bot. */
export function isIgnored(name: string): boolean {
  return isClutter(name) || ['target', 'out', 'node_modules'].includes(name);
}
