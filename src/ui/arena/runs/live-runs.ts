import fs from 'node:fs';
import path from 'node:path';
import { InputError } from '../../../engine/errors.js';
import { type MatchPlan, type PreparedMatch, watchedPaths } from '../../../referee/plan.js';
import { freshSeed } from '../../../referee/seed.js';
import { removeFile } from '../../../repository/files.js';
import { setRecordingAside } from '../../../repository/history.js';
import type { App } from '../../app.js';
import { Dashboard } from '../dashboard/dashboard.js';
import type { Runs, Showing } from '../showing.js';
import { AutoRerun } from './auto-rerun.js';
import { tryBuild } from './first-build.js';
import { LiveMatch } from './live-match.js';
import { planFrom } from './play-on.js';

export interface LiveOptions {
  /** Where the recording goes. With `watch`, each run replaces the one before it. */
  readonly record?: string;
  readonly watch?: boolean;
  /** When the first build began. */
  readonly since?: number;
  readonly forAudience?: boolean;
  /** The replay that it plays on from, whose earlier logs it keeps. */
  readonly after?: Showing;
}

/** What a new run keeps of the one on screen. */
type Rerun = 'new-seed' | 'same-view' | 'from-here';

/** The edit loop: the runs of one plan, one after another on one dashboard. */
export class LiveRuns implements Runs {
  readonly dashboard: Dashboard;
  readonly ownBots: readonly string[];
  private readonly autoRerun: AutoRerun | undefined;
  buildError: string | undefined;
  private builds = 0;
  private isBuilding = false;
  private isClosed = false;

  constructor(
    private readonly app: App,
    private plan: MatchPlan,
    prepared: PreparedMatch,
    private readonly options: LiveOptions,
  ) {
    this.ownBots = watchedPaths(plan);
    const kept = options.record && setRecordingAside(options.record);
    const showing = this.begin(prepared, options.record, options.after, options.after?.match);
    const dashboard = new Dashboard(app, showing, this);
    this.dashboard = dashboard;
    dashboard.start(showing, showing.match.setup.firstTurn, true);
    dashboard.shown.forAudience = Boolean(options.forAudience);
    if (kept) dashboard.say(`the earlier recording is now ${path.basename(kept)}`);
    if (!options.watch) return;
    this.autoRerun = new AutoRerun({
      rerun: () => this.rerun('same-view').catch((error) => app.report(error)),
      isCatchingUp: () =>
        Boolean(dashboard.showing.live?.running) && dashboard.playback.wantedTurn > dashboard.playback.turn,
      say: (message) => dashboard.say(message),
    });
    this.autoRerun.follow(plan, prepared, options.since ?? Date.now());
  }

  again(kind: Rerun): void {
    this.app.waitFor(this.rerun(kind), 'Building the bots...');
  }

  playOn(): void {
    this.again('from-here');
  }

  status(): string {
    return this.isBuilding ? 'building...' : (this.autoRerun?.status ?? '');
  }

  hideError(): void {
    this.buildError = undefined;
  }

  close(): void {
    this.isClosed = true;
    this.autoRerun?.close();
    const { live } = this.dashboard.showing;
    if (live?.isDraft) live.list();
  }

  private planFor(kind: Rerun): MatchPlan {
    const { plan, dashboard } = this;
    if (kind !== 'from-here') return kind === 'new-seed' ? { ...plan, seed: freshSeed() } : plan;
    return planFrom(plan, dashboard.showing.match, dashboard.playback.turn);
  }

  private async rerun(kind: Rerun): Promise<void> {
    const plan = this.planFor(kind);
    const number = ++this.builds;
    // A later build, or leaving the screen, makes this one's outcome stale.
    const isWanted = (): boolean => number === this.builds && !this.isClosed;
    this.isBuilding = true;
    this.app.redraw();
    try {
      const build = await tryBuild(plan);
      if (!isWanted()) return;
      if ('prepared' in build) this.replaceRun(kind, plan, build.prepared);
      else this.buildError = build.error;
      this.autoRerun?.follow(this.plan, 'prepared' in build ? build.prepared : undefined, build.since);
      if ('error' in build && this.dashboard.shown.forAudience) throw new InputError(build.error);
    } finally {
      this.isBuilding &&= !isWanted();
      this.app.redraw();
    }
  }

  private replaceRun(kind: Rerun, plan: MatchPlan, prepared: PreparedMatch): void {
    const { dashboard, options } = this;
    const { showing: old, playback } = dashboard;
    const { wantedTurn, wantsToPlay } = playback;
    // A run that never got as far as the turn in view, such as one that crashed, is no use to compare with.
    const previous = wantedTurn > playback.turn ? old.previous : old.match;
    old.live?.stop();
    this.plan = plan;
    this.buildError = undefined;
    const isReplaced = options.watch && (kind === 'same-view' || options.record !== undefined);
    const record = isReplaced ? old.file : undefined;
    // A new file, not the old one emptied, so that whoever follows the old one reads it to its end.
    if (record && fs.lstatSync(record, { throwIfNoEntry: false })?.isFile()) removeFile(record);
    if (!isReplaced && old.live?.isDraft) old.live.list();
    const showing = this.begin(
      prepared,
      record,
      kind === 'new-seed' ? undefined : old,
      kind === 'new-seed' ? undefined : previous,
    );
    const { firstTurn } = showing.match.setup;
    if (kind === 'same-view') dashboard.start(showing, wantedTurn, wantsToPlay);
    else dashboard.start(showing, firstTurn, true);
  }

  private begin(prepared: PreparedMatch, record?: string, earlier?: Showing, previous?: Showing['match']): Showing {
    const live = new LiveMatch(this.plan, prepared, record, earlier?.logs);
    live.isDraft = Boolean(this.options.watch);
    return { match: live.match, logs: live.logs, file: live.recording, live, previous };
  }
}
