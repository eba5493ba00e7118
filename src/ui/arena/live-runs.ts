import { InputError, JobError } from '../../engine/errors.js';
import { type MatchPlan, type PreparedMatch, prepareMatch } from '../../referee/plan.js';
import { freshSeed } from '../../referee/seed.js';
import type { App } from '../app.js';
import type { Canvas } from '../terminal/canvas.js';
import { inset, type Rect, splitRows } from '../terminal/geometry.js';
import { styled, Theme } from '../terminal/style.js';
import type { Binding } from '../view.js';
import { drawPanel } from '../widgets/panel.js';
import { wrapAll } from '../widgets/text.js';
import { AutoRerun } from './auto-rerun.js';
import { Dashboard } from './dashboard.js';
import { LiveMatch } from './live-match.js';
import { planFrom } from './play-on.js';
import type { Runs, Showing } from './showing.js';

export interface LiveOptions {
  /** Where the recording goes. With `watch`, each run replaces the one before. */
  readonly record?: string;
  readonly watch?: boolean;
  /** The replay that it plays on from, whose earlier logs it keeps. */
  readonly after?: Showing;
}

/** What a new run keeps of the one on screen. */
type Rerun = 'new-seed' | 'same-view' | 'from-here';

const ERROR_TITLE = 'The build failed';

/** The edit loop: the runs of one plan, one after another on one dashboard. */
export class LiveRuns implements Runs {
  readonly dashboard: Dashboard;
  private readonly autoRerun: AutoRerun | undefined;
  private buildError: string | undefined;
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

  againKeys(): Binding[] {
    return [
      { keys: ['r'], hint: 'rematch', help: 'rematch with a new seed', run: () => this.ask('new-seed') },
      {
        keys: ['R'],
        hint: 'same seed',
        help: 'rebuild the bots, and play the same seed up to this turn',
        run: () => this.ask('same-view'),
      },
    ];
  }

  playOn(): void {
    this.ask('from-here');
  }

  status(): string {
    return this.isBuilding ? 'building...' : (this.autoRerun?.status ?? '');
  }

  drawError(canvas: Canvas, area: Rect): Rect {
    if (this.buildError === undefined) return area;
    const lines = wrapAll(this.buildError.split('\n').slice(0, area.height), area.width - 4);
    const [box, rest] = splitRows(area, Math.min(lines.length + 2, Math.ceil(area.height * 0.7)), 'rest');
    const title = styled(ERROR_TITLE, { ...Theme.bad, bold: true });
    const note = styled('the last good run stays', Theme.muted);
    canvas.writeLines(inset(drawPanel(canvas, box, { title, note, focused: true }), 1), lines);
    canvas.onMouse(box, { click: (_x, _y, press) => press('B') });
    return rest;
  }

  errorKeys(): Binding[] {
    const { buildError } = this;
    if (buildError === undefined) return [];
    const hide = (): void => {
      this.buildError = undefined;
    };
    return [
      { keys: ['B'], hint: 'whole error', run: () => this.app.notify(ERROR_TITLE, buildError) },
      { keys: ['escape'], hint: 'hide it', run: hide },
    ];
  }

  close(): void {
    this.isClosed = true;
    this.autoRerun?.close();
  }

  private ask(kind: Rerun): void {
    this.app.waitFor(this.rerun(kind), 'Building the bots...');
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
