import { InputError, JobError } from '../../../engine/errors.js';
import { type MatchPlan, type PreparedMatch, prepareMatch } from '../../../referee/plan.js';
import { freshSeed } from '../../../referee/seed.js';
import type { App } from '../../app.js';
import { Dashboard } from '../dashboard/dashboard.js';
import type { Runs, Showing } from '../showing.js';
import { AutoRerun } from './auto-rerun.js';
import { LiveMatch } from './live-match.js';
import { planFrom } from './play-on.js';

export interface LiveOptions {
  /** Where the recording goes. With `watch`, each run replaces the one before. */
  readonly record?: string;
  readonly watch?: boolean;
  /** The replay that it plays on from, whose earlier logs it keeps. */
  readonly after?: Showing;
}

/** What a new run keeps of the one on screen. */
type Rerun = 'new-seed' | 'same-view' | 'from-here';

/** The edit loop: the runs of one plan, one after another on one dashboard. */
export class LiveRuns implements Runs {
  readonly dashboard: Dashboard;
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
    const showing = this.begin(prepared, options.record, options.after, options.after?.match);
    const dashboard = new Dashboard(app, showing, this);
    this.dashboard = dashboard;
    dashboard.start(showing, showing.match.setup.firstTurn, true);
    if (!options.watch) return;
    this.autoRerun = new AutoRerun({
      rerun: () => this.rerun('same-view').catch((error) => app.report(error)),
      isCatchingUp: () =>
        Boolean(dashboard.showing.live?.running) && dashboard.playback.wantedTurn > dashboard.playback.turn,
      say: (message) => dashboard.say(message),
    });
    this.watch(prepared);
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
  }

  private planFor(kind: Rerun): MatchPlan {
    const { plan, dashboard } = this;
    if (kind !== 'from-here') return kind === 'new-seed' ? { ...plan, seed: freshSeed() } : plan;
    return planFrom(plan, dashboard.showing.match, dashboard.playback.turn);
  }

  private async rerun(kind: Rerun): Promise<void> {
    const plan = this.planFor(kind);
    const build = ++this.builds;
    // A later build, or leaving the screen, makes this one's outcome stale.
    const isWanted = (): boolean => build === this.builds && !this.isClosed;
    this.isBuilding = true;
    this.app.redraw();
    try {
      const prepared = await prepareMatch(plan);
      if (isWanted()) this.replaceRun(kind, plan, prepared);
    } catch (error) {
      if (!(error instanceof InputError || error instanceof JobError) || this.dashboard.shown.forAudience) throw error;
      if (isWanted()) this.buildError = error.message;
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
    const record = options.watch ? options.record : undefined;
    const showing = this.begin(
      prepared,
      record,
      kind === 'new-seed' ? undefined : old,
      kind === 'new-seed' ? undefined : previous,
    );
    const { firstTurn } = showing.match.setup;
    if (kind === 'same-view') dashboard.start(showing, wantedTurn, wantsToPlay);
    else dashboard.start(showing, firstTurn, true);
    this.watch(prepared);
  }

  private begin(prepared: PreparedMatch, record?: string, earlier?: Showing, previous?: Showing['match']): Showing {
    const live = new LiveMatch(this.plan, prepared, record, earlier?.logs);
    return { match: live.match, logs: live.logs, file: live.recording, live, previous };
  }

  private watch(prepared: PreparedMatch): void {
    this.autoRerun?.follow(this.plan, prepared).then(
      () => this.app.redraw(),
      (error) => this.app.report(error),
    );
  }
}
