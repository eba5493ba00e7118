import path from 'node:path';
import type { BotSource } from '../../../referee/launch/bot.js';
import { isIgnored } from '../../../referee/launch/sources/files.js';
import { type MatchPlan, type PreparedMatch, watchedPaths } from '../../../referee/plan.js';
import { isFile } from '../../../repository/files.js';
import { filesIn, isCode, namedNear, Watcher } from './watcher.js';

/** A data file that changes again this soon after the run that it caused may have been written by a bot. */
const ECHO_MS = 1000;
/** So many times in a row, it was: a person may well save twice. */
const MAX_ECHOES = 3;

export interface RerunHost {
  /** Settles once the new run has started, or has failed to build. */
  rerun(): Promise<void>;
  /** The run is still on its way to the turn in view. */
  isCatchingUp(): boolean;
  say(message: string): void;
}

/** `--watch`: asks for a new run whenever a file of a bot, or the map, is saved. What the bots write does not count. */
export class AutoRerun {
  status = '';
  /** As given on the command line. One stays even while it does not exist. */
  private readonly named = new Set<string>();
  /** Of the last build that worked. */
  private sources: readonly BotSource[] = [];
  private botsFiles = new Set<string>();
  private readonly writtenByBots = new Set<string>();
  /** How many of the latest runs each data file caused. */
  private readonly causes = new Map<string, number>();
  private readonly watcher = new Watcher((files) => this.changed(files));
  private isBusy = false;
  private isDue = false;
  private isClosed = false;
  private ranAt = 0;

  constructor(private readonly host: RerunHost) {}

  /** Called after every build, which began at `since`, as a bot can gain files. One that failed has no `prepared`. */
  follow(plan: MatchPlan, prepared: PreparedMatch | undefined, since: number): void {
    if (this.isClosed) return;
    this.sources =
      prepared?.sources.flatMap((source) => (source && source.kind !== 'bundled' ? source : [])) ?? this.sources;
    const { sources, named } = this;
    const map = typeof plan.start === 'string' && isFile(plan.start) ? [path.resolve(plan.start)] : [];
    for (const place of [...watchedPaths(plan), ...map]) named.add(place);
    // A package may have a name that is otherwise that of build output.
    const packages = sources.flatMap(({ folders }) => folders.filter((folder) => isIgnored(path.basename(folder))));
    const data = sources.flatMap((source) => source.data.filter(isFile));
    const own = [...new Set([...named, ...sources.flatMap(({ watched }) => watched)])];
    const places = [...new Set([...own, ...data, ...packages])];
    const near = namedNear(own.filter(isCode));
    this.botsFiles = new Set([...sources.flatMap(({ files }) => files), ...data]);
    this.status =
      named.size > 0 ? `watching ${[...named].map((place) => path.basename(place)).join(', ')}` : 'no files to watch';
    this.watcher.watch(() => [...filesIn(places), ...near()], since);
  }

  close(): void {
    this.isClosed = true;
    this.watcher.close();
  }

  private changed(files: readonly string[]): void {
    const isEcho = this.isBusy || this.host.isCatchingUp() || performance.now() - this.ranAt < ECHO_MS;
    if (!isEcho) this.causes.clear();
    if (files.filter((file) => this.isSave(file)).length === 0) return;
    this.isDue = true;
    if (!this.isBusy) void this.runWhileDue();
  }

  private isSave(file: string): boolean {
    if (isCode(file) || this.named.has(file)) return true;
    if (!this.botsFiles.has(file) || this.writtenByBots.has(file)) return false;
    const runs = (this.causes.get(file) ?? 0) + 1;
    this.causes.set(file, runs);
    if (runs <= MAX_ECHOES) return true;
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
