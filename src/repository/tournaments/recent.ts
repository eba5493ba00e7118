import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { pathsIn } from '../files.js';
import { dataPath } from '../places.js';
import { FILES, isTournamentFolder } from './layout.js';

export interface RecentTournament {
  readonly folder: string;
  readonly changed: Date;
}

/** For a contest that was given no folder. Recordings under `duels` are pruned, and those under `tournaments` never. */
export function automaticFolder(under: 'tournaments' | 'duels'): string {
  return dataPath(under, `${new Date().toISOString().replaceAll(':', '-')}-${process.pid}`);
}

/** Lists a folder among the recent ones, by a link: many runs can add theirs at once. */
export function rememberFolder(folder: string): void {
  try {
    const target = fs.realpathSync(folder);
    fs.mkdirSync(dataPath('tournaments'), { recursive: true });
    fs.symlinkSync(
      target,
      dataPath('tournaments', `link-${createHash('sha256').update(target).digest('hex').slice(0, 16)}`),
      // Windows lets anybody make this kind of link, and other systems ignore it.
      'junction',
    );
  } catch {
    // It is listed already, or the data folder is unwritable, which must not stop a tournament.
  }
}

/** Tournaments and duels, newest first. */
export function recentTournaments(): RecentTournament[] {
  const places = [...pathsIn(dataPath('tournaments')), ...pathsIn(dataPath('duels'))];
  return [...new Set(places.filter(isTournamentFolder).map((place) => fs.realpathSync(place)))]
    .map((folder) => ({ folder, changed: fs.statSync(path.join(folder, FILES.manifest)).mtime }))
    .sort((a, b) => b.changed.getTime() - a.changed.getTime());
}
