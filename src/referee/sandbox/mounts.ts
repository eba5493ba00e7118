import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { exists, isFolder, isWithin, namesIn } from '../../repository/files.js';
import { dataPath } from '../../repository/places.js';
import type { Program } from '../runner/program.js';

const INSTALLED_PARTS = ['bin', 'sbin', 'lib', 'lib32', 'lib64', 'libexec', 'include', 'conf', 'jre', 'pyvenv.cfg'];
const SETTINGS = /^(alternatives|ld\.so\..*|localtime|java(-.*)?|python3.*|crypto-policies|maven)$/;

/** The installed programs and libraries, and the few settings that they need to start. */
function systemPlaces(): string[] {
  return [
    ...['/usr', '/usr/local'].flatMap((prefix) => [...INSTALLED_PARTS, 'share'].map((part) => path.join(prefix, part))),
    ...['/bin', '/sbin', '/lib', '/lib32', '/lib64'],
    ...namesIn('/etc').flatMap((name) => (SETTINGS.test(name) ? `/etc/${name}` : [])),
  ].filter(exists);
}

/** The working parts of software installed under `prefix`. The home folder's own `bin` and `lib` are not software's. */
function installation(prefix: string): string[] {
  if (isWithin(os.homedir(), prefix)) return [];
  return INSTALLED_PARTS.map((part) => path.join(prefix, part)).filter(exists);
}

/** What a compiler or interpreter needs, wherever a version manager has put it. */
function placesOfTool(tool: string): string[] {
  if (isFolder(tool)) return installation(tool);
  const real = fs.realpathSync(tool);
  const folder = path.dirname(real);
  return [tool, real, ...(path.basename(folder) === 'bin' ? installation(path.dirname(folder)) : [])];
}

/** Whether `place` lies below one of `folders`. */
function isInside(place: string, folders: ReadonlySet<string>): boolean {
  const parent = path.dirname(place);
  return parent !== place && (folders.has(parent) || isInside(parent, folders));
}

function outermost(places: Iterable<string>): string[] {
  const all = new Set(places);
  return [...all].filter((place) => !isInside(place, all));
}

/**
 * bubblewrap's options that show the installed software and `readable`, each at its own path. `emptyFolder` gives the
 * options that hide a folder.
 */
export function readOnlyMounts(
  { tools = [], readable = [], scratch }: Program,
  emptyFolder: (folder: string) => string[],
): string[] {
  const software = new Set([...systemPlaces(), ...tools.filter(exists).flatMap(placesOfTool)]);
  // A home folder or a class's submissions may lie among the software, in /usr/local/share for one.
  const privateFolders = new Set([os.homedir(), dataPath(), process.cwd()]);
  for (const place of scratch ? [...readable, scratch.root, ...scratch.files.slice(0, 1)] : readable)
    if (!isInstalled(place)) privateFolders.add(path.dirname(place));
  const realFolders = [...privateFolders].filter(isFolder).map((folder) => fs.realpathSync(folder));
  const hidden = new Set(realFolders.filter((folder) => isInside(folder, software)));
  const isInView = (place: string): boolean => isInside(place, software) && !isInside(place, hidden);
  const show = (place: string): string[] => ['--ro-bind-try', place, place];
  return [
    ...outermost(software).flatMap(show),
    ...outermost(hidden).flatMap(emptyFolder),
    ...outermost([
      ...[...software].filter((place) => isInside(place, hidden)),
      ...readable.filter((place) => !isInView(place)),
    ]).flatMap(show),
  ];
}

/** A program may name a library that the system installed. Its neighbours are software too, and must stay in view. */
function isInstalled(place: string): boolean {
  return /^\/usr\/(local\/)?(s?bin|lib\w*|include)\/|^\/usr\/share\//.test(place);
}
