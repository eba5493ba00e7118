import type { Platform } from './platform.js';
import { posix } from './posix.js';
import { windows } from './windows.js';

export const platform: Platform = process.platform === 'win32' ? windows : posix;
