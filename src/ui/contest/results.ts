import path from 'node:path';
import { Contest } from '../../contest/contest.js';
import type { ContestPlan } from '../../contest/plan.js';
import { TOURNAMENT } from '../../engine/contest/formats/fixed-schedule.js';
import { knockoutOf } from '../../engine/contest/formats/knockout.js';
import { computeStandings } from '../../engine/contest/standings.js';
import type { Steps } from '../../engine/steps.js';
import { ContestReader, recordedResults } from '../../repository/reports.js';
import type { TournamentFolder } from '../../repository/tournaments/folder.js';
import { botNames, playingBots, ratedBots } from '../../repository/tournaments/manifest.js';
import { withVersions } from '../../repository/tournaments/versions.js';
import type { App } from '../app.js';
import { inBackground } from '../background.js';
import { openGrades } from '../classroom/grades.js';
import { askToExportContest } from '../export.js';
import type { Canvas } from '../terminal/canvas.js';
import type { Rect } from '../terminal/geometry.js';
import type { Binding, TextField, View } from '../view.js';
import { askChoice } from '../widgets/dialogs.js';
import { type ReportProgress, withProgress } from '../widgets/progress.js';
import { BracketPane } from './bracket/pane.js';
import { Broadcast } from './broadcast/broadcast.js';
import { Charts } from './charts/charts.js';
import { askChoices } from './choices.js';
import { askForFinal } from './final-setup.js';
import { GamesPane } from './games-pane.js';
import { HeadToHeadPane } from './head-to-head-pane.js';
import { drawHeading } from './heading.js';
import { layOut, PANES, type PaneName } from './layout.js';
import { BoardPane } from './live/board-pane.js';
import type { Watched } from './live/followed-game.js';
import { chooseRunningGame, openGame } from './live/open-game.js';
import { notesOn, showNotes } from './notes.js';
import { ReportScreen } from './report.js';
import { RESULT_KEYS } from './result-keys.js';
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

export interface WatchOptions extends Pick<ResultsOptions, 'onLeave'> {
  /** It starts with the broadcast. */
  readonly show?: boolean;
}

/** A contest's standings or bracket, its games with a board, and its head-to-head table, live or afterwards. */
export class ResultsScreen implements View {
  private readonly panes: { standings: StandingsPane | BracketPane; games: GamesPane; headToHead: HeadToHeadPane };
  private readonly board: BoardPane;
  private readonly charts: Charts;
  private readonly watched: Watched;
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
    const knockout = knockoutOf(folder.format);
    this.watched = { folder, run: options.run };
    this.board = new BoardPane(app, this.watched);
    this.panes = {
      standings: knockout
        ? new BracketPane(knockout, botNames(folder.manifest), focusOn('standings'))
        : new StandingsPane(focusOn('standings')),
      games: new GamesPane(folder.manifest, focusOn('games')),
      headToHead: new HeadToHeadPane(folder.manifest.bots.length, focusOn('headToHead')),
    };
    this.charts = new Charts(folder);
    this.reader = new ContestReader(folder);
    app.waitFor(this.refresh(), 'Rating the bots...');
  }

  field(): TextField | undefined {
    return this.panes[this.focus].list.field();
  }

  close(): void {
    this.closing.abort();
    this.board.close();
    this.options.run?.stop();
  }

  draw(canvas: Canvas, area: Rect): void {
    const { folder, focus, nextRating, panes } = this;
    const { run } = this.options;
    const isDue = run?.isPlaying ? performance.now() >= nextRating : nextRating < Infinity;
    if (isDue && this.ratedGames < folder.played) this.refresh().catch((error) => this.app.report(error));
    const body = drawHeading(canvas, area, folder, run);
    if (this.charts.isShown) return this.charts.draw(canvas, body);
    const rows =
      panes.standings instanceof BracketPane ? panes.standings.rowsWanted : playingBots(folder.manifest).length;
    const places = layOut(body, rows, focus, this.board.extent);
    for (const pane of PANES) if (places[pane]) panes[pane].draw(canvas, places[pane], pane === focus);
    if (places.board) this.board.draw(canvas, places.board, panes.games.list.selected?.game, focus === 'games');
  }

  bindings(): Binding[] {
    const { app, panes, focus, folder } = this;
    const { run, onLeave } = this.options;
    const paneAfter = (steps: number): PaneName => PANES[(PANES.indexOf(focus) + steps) % PANES.length];
    const changePane = (key: string): void => {
      this.focus = paneAfter(key === 'tab' ? 1 : PANES.length - 1);
    };
    const bots = this.chosenBots();
    const canResume = onLeave && !run?.isPlaying && folder.played < folder.total;
    const canGrade = folder.format.amend && !run?.isPlaying && folder.manifest.bots.some(({ alias }) => alias !== null);
    const resume = canResume && {
      ...RESULT_KEYS.resume,
      run: () => startContest(app, { bots: [], out: folder.path }, onLeave, this),
    };
    const back = onLeave && { keys: ['escape'], hint: 'back', run: () => this.leave() };
    if (this.charts.isShown)
      return [resume, this.charts.toggle(), back].filter((binding) => typeof binding === 'object');
    const canStartFinal = onLeave && !run?.isPlaying && folder.format.noun === TOURNAMENT;
    const report = (): void => app.push(new ReportScreen(app, folder, this.reader, bots[0]));
    const own: (Binding | false | undefined)[] = [
      this.enterBinding(),
      canGrade && { ...RESULT_KEYS.grade, run: () => openGrades(app, folder.path) },
      run?.isPlaying && { ...RESULT_KEYS.watchLive, run: () => chooseRunningGame(app, this.watched) },
      bots.length === 1 && { ...RESULT_KEYS.report, run: report },
      resume,
      this.charts.toggle(),
      !folder.format.isRecorded && { ...RESULT_KEYS.broadcast, run: () => this.broadcast() },
      canStartFinal && { ...RESULT_KEYS.knockout, run: () => startFinal(app, folder, onLeave, this) },
      notesOn(folder).length > 0 && { ...RESULT_KEYS.notes, run: () => showNotes(app, folder) },
      { ...RESULT_KEYS.nextPane, hint: this.hintFor(paneAfter(1)), run: changePane },
      panes.games.only.length > 0 && { keys: ['escape'], hint: 'all games', run: () => this.listGamesOf([]) },
      back,
      focus === 'headToHead' && panes.headToHead.scrolling(),
      { ...RESULT_KEYS.export, run: () => askToExportContest(app, folder.path) },
      { ...RESULT_KEYS.folder, run: () => app.notify('Folder', path.resolve(folder.path)) },
    ];
    return panes[focus].list.bindings(own.filter((binding) => typeof binding === 'object'));
  }

  broadcast(): void {
    this.app.push(new Broadcast(this.app, this.watched, true));
  }

  private hintFor(pane: PaneName): string {
    return this.panes[pane] instanceof BracketPane ? 'bracket' : PANE_HINTS[pane];
  }

  /** The bot, or the two of a tie, that the pane with the focus is about. */
  private chosenBots(): readonly number[] {
    const pane = this.panes[this.focus];
    if (pane instanceof GamesPane) return pane.only;
    if (pane instanceof BracketPane) return pane.bots;
    return pane.list.selected ? [pane.list.selected.bot] : [];
  }

  private enterBinding(): Binding | undefined {
    const [bots, chosen] = [this.chosenBots(), this.panes.games.list.selected];
    if (this.focus === 'games')
      return chosen && { ...RESULT_KEYS.open, hint: 'watch', run: () => openGame(this.app, this.folder, chosen.game) };
    return bots.length > 0 ? { ...RESULT_KEYS.open, hint: 'its games', run: () => this.listGamesOf(bots) } : undefined;
  }

  private listGamesOf(bots: readonly number[]): void {
    this.panes.games.only = bots;
    this.panes.games.show(recordedResults(this.folder), false);
    this.focus = bots.length === 0 ? 'standings' : 'games';
  }

  private leave(): void {
    const { run, onLeave } = this.options;
    const goBack = (): void => {
      this.app.pop(this);
      this.app.waitFor(Promise.resolve(run?.done).then(onLeave));
    };
    if (!run?.isPlaying) goBack();
    else {
      const question = askChoice(
        this.app,
        `Stop the ${this.folder.format.noun}?`,
        ['The games that have ended are kept, and it can be resumed.'],
        [
          { label: 'Play on', key: 'n' },
          { label: 'Stop', key: 'y', run: goBack },
        ],
      );
      // Once the games have ended there is nothing left to stop.
      run.done.then(() => this.app.pop(question));
    }
  }

  private *rate(): Steps<void> {
    const { standings, games, headToHead } = this.panes;
    const { played, manifest } = this.folder;
    const results = recordedResults(this.folder);
    const ranking = withVersions(yield* computeStandings(ratedBots(manifest), results), manifest);
    this.charts.show(ranking);
    yield* headToHead.count(results);
    if (standings instanceof StandingsPane) {
      standings.show(ranking);
      // A duel is about its first bot.
      if (this.folder.format.noun === 'duel' && this.ratedGames === 0) standings.list.select(({ bot }) => bot === 0);
    }
    headToHead.show(ranking);
    games.show(results, this.focus === 'games');
    this.ratedGames = played;
  }

  private async refresh(): Promise<void> {
    const start = performance.now();
    this.nextRating = Infinity;
    await inBackground(this.rate(), this.closing.signal);
    this.nextRating = start + RATING_SHARE * (performance.now() - start);
    this.app.redraw();
  }
}

/** Plays a prepared contest on screen. */
export function watchContest(app: App, contest: Contest, { onLeave, show }: WatchOptions = {}): Run {
  const run = new Run(app, contest);
  const results = new ResultsScreen(app, contest.folder, { run, onLeave });
  app.push(results);
  if (show) results.broadcast();
  return run;
}

/** From a menu: builds the bots, then plays in place of the screen `replaced`, or shows what is wrong over it. */
export function startContest(
  app: App,
  plan: ContestPlan,
  onLeave: () => void,
  replaced: View | undefined,
  { show, notes: earlierNotes = [] }: { show?: boolean; notes?: readonly string[] } = {},
): void {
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
    if (replaced) app.pop(replaced);
    watchContest(app, contest, { onLeave, show });
    const notes = [...earlierNotes, ...contest.notes];
    if (notes.length > 0) app.notify('Before the games', notes.join('\n'));
  });
}

/** From a menu: sets up a knockout among a tournament's best, and broadcasts it. */
export function startFinal(app: App, tournament: TournamentFolder, onLeave: () => void, replaced?: View): void {
  askForFinal(app, tournament, ({ plan, notes }) => startContest(app, plan, onLeave, replaced, { show: true, notes }));
}
