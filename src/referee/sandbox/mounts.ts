import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { exists, isFolder, isWithin, namesIn } from '../../repository/files.js';
import { dataPath } from '../../repository/places.js';
import type { Program } from '../runner/program.js';

const INSTALLED_PARTS = ['bin', 'sbin', 'lib', 'lib32', 'lib64', 'libexec', 'include', 'conf', 'jre', 'pyvenv.cfg'];
/** Usually links into /usr. They stay links, so that what is hidden there has no second way in. */
const TOP_FOLDERS = ['/bin', '/sbin', '/lib', '/lib32', '/lib64'];
const SETTINGS = /^(alternatives|ld\.so\..*|localtime|java(-.*)?|python3.*|crypto-policies|maven)$/;

/** The installed programs and libraries, and the few settings that they need to start. */
function systemPlaces(): string[] {
  return [
    ...['/usr', '/usr/local'].flatMap((prefix) => [...INSTALLED_PARTS, 'share'].map((part) => path.join(prefix, part))),
    ...TOP_FOLDERS.filter(exists).map((folder) => fs.realpathSync(folder)),
    ...namesIn('/etc').flatMap((name) => (SETTINGS.test(name) ? `/etc/${name}` : [])),
  ].filter(exists);
}

/** The working parts of software installed under `prefix`. The home folder's own `bin` and `lib` are not software's. */
function installation(prefix: string, program: string = ''): string[] {
  if (isWithin(os.homedir(), prefix)) return [];
  const forTargets = namesIn(prefix).filter((name) => /-linux-(gnu|musl)$/.test(name));
  // In ~/.local, the rest of `share` is the user's own data.
  const shared = namesIn(path.join(prefix, 'share')).filter((name) => name.replace(/[-\d.]+$/, '') === program);
  const parts = [...INSTALLED_PARTS, ...forTargets, ...shared.map((name) => path.join('share', name))];
  return parts.map((part) => path.join(prefix, part)).filter(exists);
}

function foldersAbove(place: string): string[] {
  const parent = path.dirname(place);
  return parent === place ? [] : [parent, ...foldersAbove(parent)];
}

/** What a compiler or interpreter needs, wherever a version manager has put it. */
function placesOfTool(tool: string): string[] {
  const real = fs.realpathSync(tool);
  if (isFolder(real)) return installation(real);
  const above = foldersAbove(real);
  // A package of conda's uses the libraries of its environment.
  const environment = above.find((folder) => isFolder(path.join(folder, 'conda-meta')));
  const prefixes = [path.basename(above[0]) === 'bin' ? above[1] : [], environment ?? []].flat();
  return [real, ...prefixes.flatMap((prefix) => installation(prefix, path.basename(tool)))];
}

/** Each link that is followed to reach `place`, with what it holds. A program finds its own files by its real path. */
function linksOnWayTo(place: string): [link: string, target: string][] {
  const link = [place, ...foldersAbove(place)].findLast((part) => fs.lstatSync(part).isSymbolicLink());
  if (!link) return [];
  const target = fs.readlinkSync(link);
  return [[link, target], ...linksOnWayTo(path.resolve(path.dirname(link), target, path.relative(link, place)))];
}

/** Whether `place` lies below one of `folders`. */
function isInside(place: string, folders: ReadonlySet<string>): boolean {
  return foldersAbove(place).some((folder) => folders.has(folder));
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
  { tools = [], readable = [], writable = [], cwd, scratch }: Program,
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
  const links = [...new Map([...TOP_FOLDERS, ...tools].filter(exists).flatMap(linksOnWayTo))].filter(
    ([link]) => !software.has(link) && !isInView(link),
  );
  // Nothing can be mounted through a link, so where the bot's own files lie behind one too, the software is shown twice.
  const own = [...readable, ...writable, cwd ?? '/'];
  const leadTo = ([link, target]: [string, string]): string[] => {
    if (!own.some((place) => isWithin(place, link) || (isWithin(link, place) && readable.includes(place))))
      return ['--symlink', target, link];
    const real = fs.realpathSync(link);
    const behind = outermost(software).filter((place) => isWithin(place, real));
    return behind.flatMap((place) => ['--ro-bind-try', place, path.join(link, path.relative(real, place))]);
  };
  return [
    ...outermost(software).flatMap(show),
    ...outermost(hidden).flatMap(emptyFolder),
    ...links.flatMap(leadTo),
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
