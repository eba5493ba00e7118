import fs from 'node:fs';
import path from 'node:path';
import { messageOf } from '../../engine/errors.js';
import { languageOf } from '../../referee/launch/languages.js';
import { type MatchPlan, type PreparedMatch, watchedPaths } from '../../referee/plan.js';
import { exists, isFile } from '../../repository/files.js';
import { watchPaths } from './watcher.js';

/** A file that changes again this soon after the run that it caused is taken to be written by a bot. */
const ECHO_MS = 1000;

export interface RerunHost {
  /** Settles once the new run has started, or has failed to build. */
  rerun(): Promise<void>;
  /** The run is still on its way to the turn in view. */
  isCatchingUp(): boolean;
  say(message: string): void;
}

/** `--watch`: asks for a new run whenever a file of a bot, or the map, is saved. */
export class AutoRerun {
  private places: readonly string[] = [];
  private names = '';
  private stopWatching: (() => void) | undefined;
  private isBusy = false;
  private isDue = false;
  private isClosed = false;
  private causes = new Set<string>();
  private ranAt = 0;
  private readonly botsOwn = new Set<string>();

  constructor(private readonly host: RerunHost) {}

  get status(): string {
    return this.stopWatching ? `watching ${this.names}` : '';
  }

  /** Called for every run, since a bot can gain files. */
  async follow(plan: MatchPlan, { sources }: PreparedMatch): Promise<void> {
    const named = placesNamedIn(plan);
    const found = sources.flatMap((source) => (source && source.kind !== 'bundled' ? source.watched : []));
    const places = [
      ...new Set([...named, ...found].flatMap((place) => (exists(place) ? [place, fs.realpathSync(place)] : place))),
    ].sort();
    if (places.join() === this.places.join()) return;
    this.places = places;
    const stop = await watchPaths(places, {
      changed: (files) => this.changed(files),
      failed: (error) => this.host.say(`cannot watch: ${messageOf(error)}`),
    });
    if (this.isClosed || this.places !== places) return stop();
    this.stopWatching?.();
    this.stopWatching = stop;
    this.names = [...new Set((named.length > 0 ? named : found).map((place) => path.basename(place)))].join(', ');
  }

  close(): void {
    this.isClosed = true;
    this.stopWatching?.();
  }

  private changed(files: readonly string[]): void {
    const isEcho = !this.isBusy && (this.host.isCatchingUp() || performance.now() - this.ranAt < ECHO_MS);
    for (const file of files) {
      const mayBeOutput = !languageOf(file) && !this.places.includes(file) && !this.botsOwn.has(file);
      if (!isEcho || !mayBeOutput || !this.causes.has(file)) continue;
      this.botsOwn.add(file);
      this.host.say(`${path.basename(file)} is not watched: a bot writes it`);
    }
    const saved = files.filter((file) => !this.botsOwn.has(file));
    // The old run's bots still write while the new ones are built.
    if (saved.every((file) => this.isBusy && this.causes.has(file) && !languageOf(file) && !this.places.includes(file)))
      return;
    this.causes = new Set([...(this.isBusy || isEcho ? this.causes : []), ...saved]);
    this.isDue = true;
    if (!this.isBusy) void this.runWhileDue();
  }

  private async runWhileDue(): Promise<void> {
    this.isBusy = true;
    while (this.isDue && !this.isClosed) {
      this.isDue = false;
      await this.host.rerun();
    }
    this.isBusy = false;
    this.ranAt = performance.now();
  }
}

/** The bots' files and folders as they were given, and the map's file. */
export function placesNamedIn(plan: MatchPlan): string[] {
  return [
    ...watchedPaths(plan),
    ...(typeof plan.start === 'string' && isFile(plan.start) ? [path.resolve(plan.start)] : []),
  ];
}
