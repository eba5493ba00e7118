import fs from 'node:fs';
import path from 'node:path';
import type { Match } from '../engine/bomber/match.js';
import { ownName } from '../engine/bomber/names.js';
import { InputError, JobError } from '../engine/errors.js';
import { quoted } from '../engine/text.js';
import { exists, isFile, isFolder, pathsIn } from './files.js';
import { findMatchFile, readMatchFile } from './recordings/reader.js';
import { nameHint, readGame, recordedResults } from './reports.js';
import { TournamentFolder } from './tournaments/folder.js';
import { isSameName } from './tournaments/identity.js';
import { isTournamentFolder } from './tournaments/layout.js';
import { botNames } from './tournaments/manifest.js';

export interface BotGame {
  readonly recording: string;
  readonly match: Match;
  /** Those that the bot held. */
  readonly seats: readonly number[];
}

/** Finds one bot's games in recordings, transcripts, folders of them and contests' folders. */
export class BotGames {
  /** The recordings within folders that could not be read, each with a message that names it. */
  readonly unreadable: { readonly recording: string; readonly detail: string }[] = [];
  /** Recordings in which the bot did not play, and other files within folders. */
  readonly skipped: string[] = [];
  private readonly namesSeen = new Set<string>();
  private readonly placesSeen = new Set<string>();

  constructor(private readonly name: string) {}

  /** Reads one recording at a time. Refuses, in the end, a name that none of them has. */
  *within(places: readonly string[]): Generator<BotGame> {
    for (const place of places) if (!exists(place)) throw new InputError(`${place}: no such file or folder`);
    for (const place of places) {
      if (isFolder(place)) yield* this.inFolder(place);
      else if (this.isNew(place)) yield* this.inMatch(place, readMatchFile(place));
    }
    const names = [...this.namesSeen];
    if (names.length === 0)
      throw new InputError(this.unreadable[0]?.detail ?? `${places.join(', ')}: there is no recording there`);
    if (!names.some((name) => isSameName(name, this.name)))
      throw new InputError(
        `no bot in those games is called ${quoted(this.name)}; --bot says whose deaths to take.${nameHint(this.name, names)}`,
      );
  }

  private isNew(place: string): boolean {
    const { size } = this.placesSeen;
    return this.placesSeen.add(exists(place) ? fs.realpathSync(place) : place).size > size;
  }

  private isWanted(names: readonly string[]): boolean {
    for (const name of names) this.namesSeen.add(name);
    return names.some((name) => isSameName(name, this.name));
  }

  private *inFolder(folder: string): Generator<BotGame> {
    if (!this.isNew(folder)) return;
    if (isTournamentFolder(folder)) return yield* this.inContest(new TournamentFolder(folder));
    for (const place of pathsIn(folder).sort()) {
      if (path.basename(place).startsWith('.')) continue;
      if (isFolder(place)) yield* this.inFolder(place);
      else if (this.isNew(place)) yield* this.inFoundFile(place);
    }
  }

  /** The table tells the seats: in release 1.0's recordings, many students may be called `Bot`. */
  private *inContest(folder: TournamentFolder): Generator<BotGame> {
    const versionNames = botNames(folder.manifest);
    const wanted = folder.manifest.bots.map(({ name }, bot) => this.isWanted([name, versionNames[bot]]));
    for (const result of recordedResults(folder)) {
      const recording = folder.recordingOf(result.game);
      const seats = [...result.bots.keys()].filter((seat) => wanted[result.bots[seat]]);
      if (seats.length === 0 || !this.isNew(recording)) continue;
      const match = readGame(folder, result);
      if ('problem' in match) this.unreadable.push(match);
      else yield { recording, match, seats };
    }
  }

  private inFoundFile(file: string): BotGame[] {
    try {
      const match = isFile(file) ? findMatchFile(file)?.read() : undefined;
      if (match) return this.inMatch(file, match);
      this.skipped.push(file);
    } catch (error) {
      if (!(error instanceof InputError || error instanceof JobError)) throw error;
      this.unreadable.push({ recording: file, detail: error.message });
    }
    return [];
  }

  private inMatch(recording: string, match: Match): BotGame[] {
    const { shownNames } = match;
    const seats = [...shownNames.keys()].filter((seat) => this.isWanted([ownName(shownNames, seat), shownNames[seat]]));
    if (seats.length === 0) {
      this.skipped.push(recording);
      return [];
    }
    // What it holds is tried, but a death may be in the part that is lost.
    if (!match.finished)
      this.unreadable.push({ recording, detail: `${recording}: it is cut short, at turn ${match.timeline.turns}` });
    return [{ recording, match, seats }];
  }
}
