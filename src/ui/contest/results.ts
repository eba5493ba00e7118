import path from 'node:path';
import { Contest } from '../../contest/contest.js';
import type { ContestPlan } from '../../contest/plan.js';
import { computeStandings } from '../../engine/contest/standings.js';
import type { Steps } from '../../engine/steps.js';
import { ContestReader } from '../../repository/reports.js';
import type { TournamentFolder } from '../../repository/tournaments/folder.js';
import { currentBots, ratedBots } from '../../repository/tournaments/manifest.js';
import type { App } from '../app.js';
import { loadReplay, showReplay } from '../arena/open.js';
import { openGrades } from '../classroom/grades.js';
import { askToExportContest } from '../export.js';
import type { Canvas } from '../terminal/canvas.js';
import type { Rect } from '../terminal/geometry.js';
import type { Binding, TextField, View } from '../view.js';
import { askChoice } from '../widgets/dialogs.js';
import { type ReportProgress, withProgress } from '../widgets/progress.js';
import { inBackground } from './background.js';
import { askChoices } from './choices.js';
import { GamesPane } from './games-pane.js';
import { HeadToHeadPane } from './head-to-head-pane.js';
import { drawHeading } from './heading.js';
import { layOut, PANES, type PaneName } from './layout.js';
import { notesOn, showNotes } from './notes.js';
import { ReportScreen } from './report.js';
import { Run } from './run.js';
import { StandingsPane } from './standings-pane.js';

/** While games are played, rating them gets no more than one part in this many of the time. */
const RATING_SHARE = 20;
const PANE_HINTS = { standings: 'standings', games: 'games', headToHead: 'head to head' } as const;

export interface ResultsOptions {
  readonly run?: Run;
  /** There is a screen to go back to; it is told when that happens. */
  onLeave?(): void;
}

/** The standings, games and head-to-head table of a tournament or a duel, live or afterwards. */
export class ResultsScreen implements View {
  private readonly panes: { standings: StandingsPane; games: GamesPane; headToHead: HeadToHeadPane };
  private readonly reader: ContestReader;
  private readonly closing = new AbortController();
  private focus: PaneName = 'standings';
  private ratedGames = 0;
  /** Infinite while the standings are being worked out. */
  private nextRating = 0;

  constructor(
    private readonly app: App,
    private readonly folder: TournamentFolder,
    private readonly options: ResultsOptions,
  ) {
    const focusOn = (pane: PaneName) => (): void => {
      this.focus = pane;
    };
    this.panes = {
      standings: new StandingsPane(focusOn('standings')),
      games: new GamesPane(folder.manifest, focusOn('games')),
      headToHead: new HeadToHeadPane(folder.manifest.bots.length, focusOn('headToHead')),
    };
    this.reader = new ContestReader(folder);
    app.waitFor(this.refresh(), 'Rating the bots...');
  }

  field(): TextField | undefined {
    return this.panes[this.focus].list.field();
  }

  close(): void {
    this.closing.abort();
    this.options.run?.stop();
  }

  draw(canvas: Canvas, area: Rect): void {
    const { folder, focus, nextRating } = this;
    const { run } = this.options;
    const isDue = run?.isPlaying ? performance.now() >= nextRating : nextRating < Infinity;
    if (isDue && this.ratedGames < folder.played) this.refresh().catch((error) => this.app.report(error));
    const places = layOut(drawHeading(canvas, area, folder, run), currentBots(folder.manifest).length, focus);
    for (const pane of PANES) if (places[pane]) this.panes[pane].draw(canvas, places[pane], pane === focus);
  }

  bindings(): Binding[] {
    const { app, panes, focus, folder } = this;
    const { run, onLeave } = this.options;
    const paneAfter = (steps: number): PaneName => PANES[(PANES.indexOf(focus) + steps) % PANES.length];
    const changePane = (key: string): void => {
      this.focus = paneAfter(key === 'tab' ? 1 : PANES.length - 1);
    };
    const bot = focus === 'games' ? panes.games.only : panes[focus].list.selected?.bot;
    const canResume = onLeave && !run?.isPlaying && folder.played < folder.total;
    const canGrade = folder.format.amend && !run?.isPlaying && folder.manifest.bots.some(({ alias }) => alias !== null);
    const own: (Binding | false | undefined)[] = [
      this.enterBinding(),
      canGrade && { keys: ['g'], hint: 'grade', help: 'grades and feedback', run: () => openGrades(app, folder.path) },
      bot !== undefined && {
        keys: ['w'],
        hint: 'why it loses',
        run: () => app.push(new ReportScreen(app, folder, this.reader, bot)),
      },
      canResume && {
        keys: ['r'],
        hint: 'resume',
        run: () => startContest(app, { bots: [], out: folder.path }, onLeave, this),
      },
      notesOn(folder).length > 0 && {
        keys: ['o'],
        hint: 'notes',
        help: 'who is excluded and why, amendments, skipped files, and aliases',
        run: () => showNotes(app, folder),
      },
      { keys: ['tab', 'shift-tab'], hint: PANE_HINTS[paneAfter(1)], run: changePane },
      panes.games.only !== undefined && { keys: ['escape'], hint: 'all games', run: () => this.listGamesOf(undefined) },
      onLeave && { keys: ['escape'], hint: 'back', run: () => this.leave() },
      focus === 'headToHead' && panes.headToHead.scrolling(),
      { keys: ['E'], hint: 'export', help: 'export as web pages', run: () => askToExportContest(app, folder.path) },
      {
        keys: ['f'],
        help: 'the folder with the tables and recordings',
        run: () => app.notify('Folder', path.resolve(folder.path)),
      },
    ];
    return panes[focus].list.bindings(own.filter((binding) => typeof binding === 'object'));
  }

  private enterBinding(): Binding | undefined {
    const chosen = this.panes[this.focus].list.selected;
    if (!chosen) return undefined;
    if ('bot' in chosen) return { keys: ['enter'], hint: 'its games', run: () => this.listGamesOf(chosen.bot) };
    return {
      keys: ['enter'],
      hint: 'watch',
      run: () => showReplay(this.app, loadReplay(this.folder.recordingOf(chosen.game))),
    };
  }

  private listGamesOf(bot: number | undefined): void {
    this.panes.games.only = bot;
    this.panes.games.show(this.folder.results(), false);
    this.focus = bot === undefined ? 'standings' : 'games';
  }

  private leave(): void {
    const { run, onLeave } = this.options;
    const goBack = (): void => {
      this.app.pop(this);
      this.app.waitFor(Promise.resolve(run?.done).then(onLeave));
    };
    if (!run?.isPlaying) goBack();
    else {
      askChoice(
        this.app,
        `Stop the ${this.folder.format.noun}?`,
        ['The games that have ended are kept, and it can be resumed.'],
        [
          { label: 'Play on', key: 'n' },
          { label: 'Stop', key: 'y', run: goBack },
        ],
      );
    }
  }

  private *rate(): Steps<void> {
    const { standings, games, headToHead } = this.panes;
    const results = this.folder.results();
    const ranking = yield* computeStandings(ratedBots(this.folder.manifest), results);
    yield* headToHead.count(results);
    standings.show(ranking);
    // A duel is about its first bot.
    if (this.folder.format.noun === 'duel' && this.ratedGames === 0) standings.list.select(({ bot }) => bot === 0);
    headToHead.show(ranking);
    games.show(results, this.focus === 'games');
    this.ratedGames = results.length;
  }

  private async refresh(): Promise<void> {
    const start = performance.now();
    this.nextRating = Infinity;
    await inBackground(this.rate(), this.closing.signal);
    this.nextRating = start + RATING_SHARE * (performance.now() - start);
    this.app.redraw();
  }
}

/** Plays a prepared tournament on screen. */
export function watchContest(app: App, contest: Contest, onLeave?: () => void): Run {
  const run = new Run(app, contest);
  app.push(new ResultsScreen(app, contest.folder, { run, onLeave }));
  return run;
}

/** From a menu: builds the bots, then plays in place of the screen `replaced`, or shows what is wrong over it. */
export function startContest(app: App, plan: ContestPlan, onLeave: () => void, replaced: View): void {
  const prepare = (report: ReportProgress, signal: AbortSignal): Promise<Contest> =>
    Contest.prepare(plan, {
      signal,
      progress: (step, done, total) => report(done, total, `bots ${step}`),
      ask: plan.format?.isOpenToAll ? (questions) => askChoices(app, questions) : undefined,
    }).then(async (contest) => {
      // Left at the last moment, it must still let go of its folder.
      if (signal.aborted) await contest.play(() => {}, signal);
      return contest;
    });
  withProgress(app, 'Getting the bots ready', prepare, (contest) => {
    app.pop(replaced);
    watchContest(app, contest, onLeave);
    if (contest.notes.length > 0) app.notify('Before the games', contest.notes.join('\n'));
  });
}
