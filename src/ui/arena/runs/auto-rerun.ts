import fs from 'node:fs';
import path from 'node:path';
import { messageOf } from '../../../engine/errors.js';
import { isIgnored } from '../../../referee/launch/files.js';
import { toolchainOf } from '../../../referee/launch/toolchains/index.js';
import { type MatchPlan, type PreparedMatch, watchedPaths } from '../../../referee/plan.js';
import { exists, isFile } from '../../../repository/files.js';
import { watchPaths } from './watcher.js';

/** A data file that changes again this soon after the run that it caused is taken to be written by a bot. */
const ECHO_MS = 1000;
const HEADER = /\.(h|hh|hpp)$/i;

export interface RerunHost {
  /** Settles once the new run has started, or has failed to build. */
  rerun(): Promise<void>;
  /** The run is still on its way to the turn in view. */
  isCatchingUp(): boolean;
  say(message: string): void;
}

/** With the files that links lead to. */
function withTargets(places: readonly string[]): string[] {
  return [...new Set(places.flatMap((place) => (exists(place) ? [place, fs.realpathSync(place)] : place)))];
}

/** `--watch`: asks for a new run whenever a file of a bot, or the map, is saved. What the bots write does not count. */
export class AutoRerun {
  status = '';
  /** As given on the command line. */
  private named: readonly string[] = [];
  private places: readonly string[] | undefined;
  private botsFiles = new Set<string>();
  private readonly writtenByBots = new Set<string>();
  /** The data files that caused the latest runs. */
  private readonly causes = new Set<string>();
  private stopWatching: (() => void) | undefined;
  private isBusy = false;
  private isDue = false;
  private isClosed = false;
  private ranAt = 0;

  constructor(private readonly host: RerunHost) {}

  /** Called for every run, since a bot can gain files. */
  async follow(plan: MatchPlan, prepared: PreparedMatch): Promise<void> {
    const sources = prepared.sources.flatMap((source) => (source && source.kind !== 'bundled' ? source : []));
    const map = typeof plan.start === 'string' && isFile(plan.start) ? [path.resolve(plan.start)] : [];
    const given = [
      ...watchedPaths(plan),
      ...sources.flatMap((source) => (source.kind === 'command' ? source.watched : [])),
      ...map,
    ];
    // A package may have a name that is otherwise that of build output.
    const packages = sources.flatMap(({ folders }) => folders.filter((folder) => isIgnored(path.basename(folder))));
    const data = sources.flatMap((source) => source.data.filter(isFile));
    const places = withTargets([...given, ...sources.flatMap(({ watched }) => watched), ...data, ...packages]);
    this.named = withTargets([...watchedPaths(plan), ...map]);
    this.botsFiles = new Set([...sources.flatMap(({ files }) => files), ...data]);
    if (places.join() === this.places?.join()) return;
    this.places = places;
    const stop = await watchPaths(places, {
      changed: (files) => this.changed(files),
      failed: (error) => this.host.say(`cannot watch: ${messageOf(error)}`),
    });
    if (this.isClosed || this.places !== places) return stop();
    this.stopWatching?.();
    this.stopWatching = stop;
    const names = [...new Set(given.map((place) => path.basename(place)))];
    this.status = names.length > 0 ? `watching ${names.join(', ')}` : 'no files to watch';
  }

  close(): void {
    this.isClosed = true;
    this.stopWatching?.();
  }

  private changed(files: readonly string[]): void {
    const isEcho = this.isBusy || this.host.isCatchingUp() || performance.now() - this.ranAt < ECHO_MS;
    if (!isEcho) this.causes.clear();
    if (files.filter((file) => this.isSave(file)).length === 0) return;
    this.isDue = true;
    if (!this.isBusy) void this.runWhileDue();
  }

  private isSave(file: string): boolean {
    const isCode = HEADER.test(file) || (isFile(file) && toolchainOf(file) !== undefined);
    if (isCode || this.named.includes(file)) return true;
    if (!this.botsFiles.has(file) || this.writtenByBots.has(file)) return false;
    if (!this.causes.has(file)) return Boolean(this.causes.add(file));
    // During the build, it may be the rest of the same save.
    if (this.isBusy) return false;
    this.writtenByBots.add(file);
    this.host.say(`${path.basename(file)} is not watched: a bot writes it`);
    return false;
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
