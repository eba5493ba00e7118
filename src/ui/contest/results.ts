import path from 'node:path';
import { standingsOf } from '../../engine/contest/standings.js';
import { formatDuration } from '../../engine/contest/wording.js';
import { plural } from '../../engine/text.js';
import { planToResume, Tournament, type TournamentPlan } from '../../referee/contest/tournament.js';
import type { TournamentFolder } from '../../repository/tournaments/folder.js';
import { botNames } from '../../repository/tournaments/manifest.js';
import type { App } from '../app.js';
import { loadReplay, showReplay } from '../arena/open.js';
import type { Canvas } from '../terminal/canvas.js';
import { clamp, type Rect, splitColumns, splitRows } from '../terminal/geometry.js';
import { styled, type Text, Theme } from '../terminal/style.js';
import type { Binding, TextField, View } from '../view.js';
import { askChoice } from '../widgets/dialogs.js';
import { drawHeader } from '../widgets/panel.js';
import { bar, separated, wrap } from '../widgets/text.js';
import { GamesPane } from './games-pane.js';
import { HeadToHeadPane } from './head-to-head-pane.js';
import { Run } from './run.js';
import { StandingsPane } from './standings-pane.js';

const WIDE = 150;
const PANEL_ROWS = 3;
/** Rating a long tournament afresh takes a while, so it gets no more than one part in this many of the time. */
const RATING_SHARE = 20;

export interface Showing {
  readonly run?: Run;
  /** There is a screen to go back to; it is told when that happens. */
  onLeave?(): void;
}

/** A tournament's standings, games and head-to-head table, live or afterwards. */
export class ResultsScreen implements View {
  private readonly standings = new StandingsPane();
  private readonly games: GamesPane;
  private readonly headToHead: HeadToHeadPane;
  private readonly total: number;
  private focus: StandingsPane | GamesPane | HeadToHeadPane = this.standings;
  private shownGames = -1;
  private nextRefresh = 0;

  constructor(
    private readonly app: App,
    private readonly folder: TournamentFolder,
    private readonly showing: Showing,
  ) {
    this.games = new GamesPane(folder.manifest);
    this.headToHead = new HeadToHeadPane(botNames(folder.manifest));
    this.total = folder.played + folder.unplayed().length;
    this.refresh();
  }

  field(): TextField | undefined {
    return this.focus.list.field();
  }

  close(): void {
    this.showing.run?.stop();
  }

  draw(canvas: Canvas, area: Rect): void {
    if (!this.showing.run?.isPlaying || performance.now() >= this.nextRefresh) this.refresh();
    const { seed, shard, sandbox, bots } = this.folder.manifest;
    const warning = this.showing.run?.tournament.warning();
    const warnings = warning ? wrap(styled(warning, Theme.warning), area.width - 2).map((line) => [' ', ...line]) : [];
    const [header, progress, notes, body] = splitRows(area, 1, 1, warnings.length, 'rest');
    const name = path.basename(path.resolve(this.folder.path));
    const facts = [`seed ${seed}`, shard ? `shard ${shard.index}/${shard.count}` : '', sandbox ? 'sandbox' : ''];
    drawHeader(
      canvas,
      header,
      [styled('blastdeck', Theme.title), `  Tournament  ${name}`],
      separated([plural(bots.length, 'bot'), ...facts]),
    );
    drawHeader(canvas, progress, this.progress(area.width), this.leftOutNote());
    canvas.writeLines(notes, warnings);
    for (const [pane, place] of this.layOut(body)) pane.draw(canvas, place, pane === this.focus);
  }

  bindings(): Binding[] {
    const { games, headToHead, focus, folder } = this;
    const { run, onLeave } = this.showing;
    const panes = [this.standings, games, headToHead];
    const changePane = (key: string): void => {
      this.focus = panes[(panes.indexOf(focus) + (key === 'tab' ? 1 : 2)) % panes.length];
    };
    const canResume = onLeave && !run?.isPlaying && folder.played < this.total;
    const own: (Binding | false | undefined)[] = [
      this.enterBinding(),
      {
        keys: ['tab', 'shift-tab'],
        hint: focus === games ? 'head to head' : focus === headToHead ? 'standings' : 'games',
        run: changePane,
      },
      canResume && {
        keys: ['r'],
        hint: 'resume',
        run: () => startTournament(this.app, planToResume(folder), onLeave, this),
      },
      games.only !== undefined && { keys: ['escape'], hint: 'all games', run: () => this.listGamesOf(undefined) },
      onLeave && { keys: ['escape'], hint: 'back', run: () => this.leave() },
      focus === headToHead && headToHead.scrolling(),
      folder.manifest.leftOut.length > 0 && {
        keys: ['o'],
        help: 'why bots were left out',
        run: () => this.showLeftOut(),
      },
      {
        keys: ['f'],
        help: 'the folder with the tables and recordings',
        run: () => this.app.notify('Folder', path.resolve(folder.path)),
      },
    ];
    return focus.list.bindings(own.filter((binding) => typeof binding === 'object'));
  }

  private enterBinding(): Binding | undefined {
    const chosen = this.focus.list.selected;
    if (!chosen) return undefined;
    if ('name' in chosen) return { keys: ['enter'], hint: 'its games', run: () => this.listGamesOf(chosen.name) };
    return {
      keys: ['enter'],
      hint: 'watch',
      run: () => showReplay(this.app, loadReplay(this.folder.recordingOf(chosen.game))),
    };
  }

  private listGamesOf(name: string | undefined): void {
    this.games.only = name;
    this.games.show(this.folder.results(), false);
    this.focus = name === undefined ? this.standings : this.games;
  }

  private showLeftOut(): void {
    this.app.notify('Left out', this.folder.manifest.leftOut.map(({ reason }) => reason).join('\n\n'));
  }

  private leave(): void {
    const { run, onLeave } = this.showing;
    const goBack = (): void => {
      this.app.pop(this);
      this.app.waitFor(Promise.resolve(run?.done).then(onLeave));
    };
    if (!run?.isPlaying) goBack();
    else {
      askChoice(
        this.app,
        'Stop the tournament?',
        ['The games that have ended are kept, and it can be resumed.'],
        [
          { label: 'Play on', key: 'n' },
          { label: 'Stop', key: 'y', run: goBack },
        ],
      );
    }
  }

  private refresh(): void {
    if (this.shownGames === this.folder.played) return;
    const start = performance.now();
    const results = this.folder.results();
    const standings = standingsOf(botNames(this.folder.manifest), results);
    this.standings.show(standings);
    this.games.show(results, this.focus === this.games);
    this.headToHead.show(standings, results);
    this.shownGames = results.length;
    this.nextRefresh = start + RATING_SHARE * (performance.now() - start);
  }

  private progress(width: number): Text {
    const { run } = this.showing;
    const { played } = this.folder;
    const seconds = run?.tournament.secondsLeft();
    const timeLeft = seconds === undefined ? 'playing' : `about ${formatDuration(seconds)} left`;
    const ending = played < this.total ? styled('unfinished', Theme.warning) : styled('finished', Theme.good);
    return [
      ...bar(this.total > 0 ? played / this.total : 1, width >> 2),
      ` ${played}/${this.total} games  `,
      run?.isPlaying ? timeLeft : ending,
    ];
  }

  private leftOutNote(): Text {
    const count = this.folder.manifest.leftOut.length;
    return count === 0 ? '' : [styled(`${count} left out `, Theme.warning), styled('o', Theme.title), ' why'];
  }

  private layOut(body: Rect): [ResultsScreen['focus'], Rect][] {
    const { standings, games, headToHead, focus } = this;
    const rowsWanted = this.folder.manifest.bots.length + PANEL_ROWS;
    const share = (fraction: number): number => clamp(rowsWanted, PANEL_ROWS + 2, Math.floor(body.height * fraction));
    if (body.width < WIDE) {
      const [top, bottom] = splitRows(body, share(focus === games ? 0.35 : 0.7), 'rest');
      return focus === headToHead
        ? [[headToHead, body]]
        : [
            [standings, top],
            [games, bottom],
          ];
    }
    const [left, right] = splitColumns(body, 'rest', 'rest');
    // A large field needs all the height for its standings.
    if (rowsWanted > body.height / 2) {
      const [top, bottom] = splitRows(right, 'rest', 'rest');
      return focus === headToHead
        ? [[headToHead, body]]
        : [
            [standings, left],
            [games, top],
            [headToHead, bottom],
          ];
    }
    const [top, bottom] = splitRows(left, 'rest', 'rest');
    return [
      [standings, top],
      [headToHead, bottom],
      [games, right],
    ];
  }
}

/** Plays a prepared tournament on screen. */
export function watchTournament(app: App, tournament: Tournament, onLeave?: () => void): Run {
  const run = new Run(app, tournament);
  app.push(new ResultsScreen(app, tournament.folder, { run, onLeave }));
  return run;
}

/** From a menu: builds the bots, then plays in place of the screen `replaced`, or shows what is wrong over it. */
export function startTournament(app: App, plan: TournamentPlan, onLeave: () => void, replaced: View): void {
  const start = async (): Promise<void> => {
    const abandoned = new AbortController();
    const abandon = (): void => abandoned.abort();
    app.done.then(abandon, abandon);
    const tournament = await Tournament.prepare(plan, { signal: abandoned.signal });
    app.pop(replaced);
    watchTournament(app, tournament, onLeave);
  };
  app.waitFor(start(), 'Building the bots...');
}
