import path from 'node:path';
import { isFile } from '../files.js';

export const FILES = {
  manifest: 'tournament.json',
  games: 'games.csv',
  standings: 'standings.csv',
  excluded: 'left-out.csv',
} as const;

/** True for any contest's folder. */
export function isTournamentFolder(folder: string): boolean {
  return isFile(path.join(folder, FILES.manifest));
}
