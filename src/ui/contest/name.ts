import path from 'node:path';
import { SITES } from '../../classroom/sites/index.js';
import type { Format } from '../../engine/contest/formats/format.js';
import { startFormat } from '../../engine/contest/formats/index.js';
import { knockoutOf } from '../../engine/contest/formats/knockout.js';
import { Tuning } from '../../engine/contest/formats/tuning.js';
import { InputError } from '../../engine/errors.js';
import { listOf, plural } from '../../engine/text.js';
import { readTable } from '../../repository/csv/read.js';
import type { TournamentFolder } from '../../repository/tournaments/folder.js';
import { FILES } from '../../repository/tournaments/layout.js';
import { currentBots, fieldOf, type Manifest, mapName } from '../../repository/tournaments/manifest.js';
import { inManifest, openManifest } from '../../repository/tournaments/open.js';
import { styled, type Text, Theme } from '../terminal/style.js';

const BOTS_NAMED = 4;
/** As `automaticFolder` makes them. */
const AUTOMATIC_NAME = /^\d{4}-\d\d-\d\dT[\d.-]+Z-\d+$/;

function whoIsIn(manifest: Manifest, format: Format): string {
  const bots = currentBots(manifest);
  const names = bots.map(({ name }) => name);
  if (format instanceof Tuning) return names[0];
  if (format.noun === 'duel' || names.length === 2) return names.slice(0, 2).join(' v ');
  const submissions = [...bots, ...manifest.leftOut].filter(({ alias }) => alias !== null);
  if (names.length <= BOTS_NAMED || submissions.length === 0) return listOf(names, ', ', BOTS_NAMED);
  const site = submissions.find(({ student }) => student)?.student?.site;
  return `${plural(submissions.length, 'submission')}${site ? ` from ${SITES[site].name}` : ''}`;
}

/** What people know a contest by: its format, the folder's name if somebody chose it, and who is in it. */
export function nameOf({
  path: folder,
  manifest,
  format,
}: Pick<TournamentFolder, 'path' | 'manifest' | 'format'>): string {
  const { noun } = format;
  const own = path.basename(path.resolve(folder));
  return `${noun[0].toUpperCase()}${noun.slice(1)}${AUTOMATIC_NAME.test(own) ? '' : ` "${own}"`}: ${whoIsIn(manifest, format)}`;
}

export interface ContestSummary {
  readonly noun?: string;
  readonly name: string;
  /** Such as "led by ana". */
  readonly leader: string;
  readonly about: Text;
}

/** From the stored standings, since rating a large contest again takes seconds. */
function leaderIn(folder: string): string {
  try {
    const { rows } = readTable(
      path.join(folder, FILES.standings),
      [{ name: 'name' }, { name: 'rank' }, { name: 'games' }],
      (row) => (row.whole('rank') === 1 && row.whole('games') > 0 ? [row.text('name')] : []),
    );
    const leaders = rows.flat();
    return leaders.length > 0 ? `led by ${listOf(leaders, ', ', 2)}` : '';
  } catch (error) {
    if (error instanceof InputError) return '';
    throw error;
  }
}

/** For a list of contests. It keeps a knockout's winner to itself, since the list may be on the projector. */
export function summaryOf(folder: string): ContestSummary {
  try {
    const { manifest } = openManifest(folder);
    const format = inManifest(folder, () => startFormat(manifest.format, fieldOf(manifest)));
    const names = currentBots(manifest).map(({ name }) => name);
    const maps = manifest.settings.maps.map(mapName).join(', ');
    return {
      noun: format.noun,
      name: nameOf({ path: folder, manifest, format }),
      leader: knockoutOf(format) || format instanceof Tuning || names.length < 2 ? '' : leaderIn(folder),
      about: `A ${format instanceof Tuning ? format.noun : manifest.format.kind} on ${maps}; ${plural(names.length, 'bot')}: ${names.join(', ')}`,
    };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { name: path.basename(folder), leader: '', about: styled(error.message, Theme.bad) };
  }
}
