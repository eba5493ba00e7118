import fs from 'node:fs';
import path from 'node:path';
import { InputError } from '../engine/errors.js';
import { quoted } from '../engine/text.js';
import { allowedOnWindows } from '../repository/archives/paths.js';
import { ContestReader, nameHint, type ReadContest } from '../repository/reports.js';
import type { TournamentFolder } from '../repository/tournaments/folder.js';
import { isSameName } from '../repository/tournaments/identity.js';
import type { StudentPage } from './data.js';
import { writeFolder, writePage } from './destination.js';
import { formatPage } from './document.js';
import { StudentPages } from './feedback/student-pages.js';
import { contestWarnings } from './public-contest.js';
import { advance, type ExportRequest, type ExportResult } from './request.js';

/** In characters, of up to four bytes each. */
const MAX_STEM_LENGTH = 50;

/** Only letters and digits come from the names, and no two differ by case alone. */
export function pageNamesFor(names: readonly string[]): string[] {
  const taken = new Set<string>();
  return names.map((name) => {
    const words = name.normalize().match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? ['bot'];
    const plain = [...words.join('-')].slice(0, MAX_STEM_LENGTH).join('');
    let stem = plain;
    for (let number = 2; taken.has(stem.toUpperCase()) || allowedOnWindows(stem) !== stem; number++)
      stem = `${plain}-${number}`;
    taken.add(stem.toUpperCase());
    return `${stem}.html`;
  });
}

async function readGames(folder: TournamentFolder, request: ExportRequest, bot?: number): Promise<ReadContest> {
  const total = folder.results().filter(({ bots }) => bot === undefined || bots.includes(bot)).length;
  const reading = new ContestReader(folder).read(bot);
  for (let read = 1; ; read++) {
    const { done, value } = reading.next();
    if (done) return value;
    await advance(request, read, total, 'games');
  }
}

export async function exportStudent(
  folder: TournamentFolder,
  typed: string,
  request: ExportRequest,
): Promise<ExportResult> {
  const pages = new StudentPages(folder, request);
  const entries = [...pages.contest.standings, ...folder.manifest.leftOut];
  const entry = entries.find(({ name }) => isSameName(name, typed));
  if (!entry) {
    const hint = nameHint(
      typed,
      entries.map(({ name }) => name),
    );
    throw new InputError(`${folder.path}: no bot is called ${quoted(typed)}.${hint}`);
  }
  const games = await readGames(folder, request, 'bot' in entry ? entry.bot : -1);
  const page = 'bot' in entry ? pages.ofRanked(entry, games) : pages.ofExcluded(entry);
  writePage(request.out, formatPage(page));
  const warnings = contestWarnings(folder, games.unreadable);
  return { kind: 'student', pages: [{ file: request.out, bot: entry.name }], games: page.games.length, warnings };
}

/** A page for each bot that was ranked or excluded. */
export async function exportClass(folder: TournamentFolder, request: ExportRequest): Promise<ExportResult> {
  const pages = new StudentPages(folder, request);
  // By name, so that each gets the same file in every export.
  const entries = [...pages.contest.standings, ...folder.manifest.leftOut].sort((a, b) => (a.name < b.name ? -1 : 1));
  const files = pageNamesFor(entries.map(({ name }) => pages.contest.realName(name)));
  let warnings: string[] = [];
  let replays = 0;
  await writeFolder(request.out, 'class', files, async (draft) => {
    const games = await readGames(folder, request);
    warnings = contestWarnings(folder, games.unreadable);
    for (const [index, entry] of entries.entries()) {
      const page: StudentPage = 'bot' in entry ? pages.ofRanked(entry, games) : pages.ofExcluded(entry);
      fs.writeFileSync(path.join(draft, files[index]), formatPage(page, 'class'), { flush: true });
      replays += page.games.length;
      await advance(request, index + 1, entries.length, 'pages');
    }
  });
  const written = entries.map(({ name }, index) => ({ file: path.join(request.out, files[index]), bot: name }));
  // A teacher must not have to guess whose private page a file is.
  const stems = files.map((file) => file.replace(/(-\d+)?\.html$/, '').toUpperCase());
  const isUnclear = (index: number): boolean =>
    stems.indexOf(stems[index]) !== stems.lastIndexOf(stems[index]) && files[index] !== `${entries[index].name}.html`;
  const owners = written.flatMap(({ file, bot }, index) => (isUnclear(index) ? `${file} is the page of ${bot}` : []));
  return { kind: 'class', pages: written, games: replays, warnings: [...warnings, ...owners] };
}
