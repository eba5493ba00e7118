import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { exists, isWithin, namesIn } from '../../repository/files.js';

export const SYSTEM_PATH = '/usr/local/bin:/usr/bin:/bin';
const PREFIX_PARTS = ['bin', 'sbin', 'lib', 'lib32', 'lib64', 'libexec', 'include', 'conf', 'pyvenv.cfg'];
const SETTINGS = /^(alternatives|ld\.so\..*|localtime|java(-.*)?|python3.*|crypto-policies)$/;

/** The installed programs and libraries, and the few settings that they need to start. */
export function systemPlaces(): string[] {
  return [
    ...['/usr', '/usr/local'].flatMap((prefix) => [...PREFIX_PARTS, 'share'].map((part) => path.join(prefix, part))),
    ...['/bin', '/sbin', '/lib', '/lib32', '/lib64'],
    ...namesIn('/etc').flatMap((name) => (SETTINGS.test(name) ? `/etc/${name}` : [])),
  ].filter(exists);
}

/** The working parts of software installed under `prefix`. The home folder's own `bin` and `lib` are not software's. */
export function installation(prefix: string): string[] {
  if (isWithin(os.homedir(), prefix)) return [];
  return PREFIX_PARTS.map((part) => path.join(prefix, part)).filter(exists);
}

/** What a compiler or interpreter needs, wherever a version manager has put it. */
export function toolchainOf(program: string): string[] {
  const real = fs.realpathSync(program);
  const folder = path.dirname(real);
  return [program, real, ...(path.basename(folder) === 'bin' ? installation(path.dirname(folder)) : [])];
}
