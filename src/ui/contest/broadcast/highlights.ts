import type { GameResult } from '../../../engine/contest/result.js';
import type { Pairing } from '../../../engine/contest/schedule.js';
import { computeStandings, type Standing } from '../../../engine/contest/standings.js';
import { plural } from '../../../engine/text.js';
import { isFile } from '../../../repository/files.js';
import { botNames, ratedBots } from '../../../repository/tournaments/manifest.js';
import type { App } from '../../app.js';
import { inBackground } from '../../background.js';
import type { Canvas } from '../../terminal/canvas.js';
import { centred, inset, type Rect, splitRows } from '../../terminal/geometry.js';
import { PLAIN, styled, type Text, Theme } from '../../terminal/style.js';
import { drawPanel } from '../../widgets/panel.js';
import { type TableColumn, tableHeader, tableRow } from '../../widgets/table.js';
import { separated } from '../../widgets/text.js';
import { CHAMPION } from '../bracket/lines.js';
import type { Watched } from '../live/followed-game.js';
import type { Programme } from './programme.js';

/** About ten minutes of a contest that has been played. */
const GAMES_SHOWN = 16;
/** Keeps a game in which nobody scored from counting as close. */
const FEW_POINTS = 100;
const CARD_WIDTH = 60;
/** The border and the titles. */
const PANEL_ROWS = 3;

/** From 0 to 2: for bots that lead, and for a close end. A game that a fault decided is not close. */
export function interestOf(game: Pairing | GameResult, standings: readonly Standing[]): number {
  const placeOf = (bot: number): number => standings.find((one) => one.bot === bot)?.rank ?? standings.length;
  const [best, second] = game.bots.map(placeOf).sort((a, b) => a - b);
  const forLeaders = 1 - (best + second) / (2 * standings.length || 1);
  if (!('seats' in game)) return forLeaders;
  const [most, next] = game.seats.map(({ points, fault }) => (fault ? 0 : points)).sort((a, b) => b - a);
  return forLeaders + next / (most + FEW_POINTS);
}

/**
 * The broadcast of a contest with standings. It goes through the games in stretches and shows the best of each. The
 * others count unseen, and are never shown later, so the standings give nothing away.
 */
export class Highlights implements Programme {
  readonly hasBreak = false;
  readonly partNoun = 'all';
  private readonly told = new Map<number, GameResult>();
  private standings: readonly Standing[] = [];
  private ratedGames = 0;
  private rating = new AbortController();

  constructor(
    private readonly app: App,
    private readonly watched: Watched,
  ) {
    // Somebody who comes to a running contest wants the games of now.
    this.count(watched.run?.isPlaying && !watched.folder.isFinished ? watched.folder.results() : []);
  }

  get isOver(): boolean {
    return !this.watched.run?.isPlaying && this.told.size === this.watched.folder.played;
  }

  next(): number | undefined {
    const { folder, run } = this.watched;
    const best = (games: readonly (Pairing | GameResult)[]): number | undefined =>
      games
        .filter(({ game }) => isFile(folder.recordingOf(game)))
        .map((one) => ({ game: one.game, interest: interestOf(one, this.standings) }))
        .sort((a, b) => b.interest - a.interest)[0]?.game;
    const stretch = this.untold().slice(0, Math.ceil(folder.total / GAMES_SHOWN));
    if (stretch.length === 0) return best(run?.running() ?? []);
    const chosen = best(stretch);
    this.count(stretch.filter(({ game }) => game !== chosen));
    return chosen;
  }

  tell(result: GameResult): Text {
    this.count([result]);
    return '';
  }

  skipPart(): void {
    this.count(this.untold());
  }

  headline(game: number): Text {
    const { format, manifest, total } = this.watched.folder;
    const names = botNames(manifest);
    // Where the results end a contest, the number of its games is one of them.
    const title = `Game ${game}${format.add || manifest.settings.shard ? '' : ` of ${Math.max(total, format.mostGames)}`}`;
    return separated([styled(title, Theme.title), format.games[game - 1].bots.map((bot) => names[bot]).join(' v ')]);
  }

  drawTable(canvas: Canvas, area: Rect, game: number): Rect {
    const [panel, rest] = splitRows(area, this.standings.length + PANEL_ROWS, 'rest');
    this.drawStandings(canvas, panel, this.watched.folder.format.games[game - 1].bots);
    return rest;
  }

  drawCard(canvas: Canvas, area: Rect): void {
    const { folder } = this.watched;
    const isRated = this.isOver && folder.isFinished && this.ratedGames === folder.played;
    const leaders = this.standings.filter(({ rating }) => rating === this.standings[0].rating).map(({ name }) => name);
    const crown = styled(`  ★ ${leaders.join(' and ')} ${leaders.length > 1 ? 'come' : 'comes'} first ★  `, CHAMPION);
    const captions = isRated ? [folder.verdictLines().at(-1) ?? crown] : [];
    const box = centred(area, area.width, this.standings.length + PANEL_ROWS + 2);
    const [table, , below] = splitRows(box, 'rest', 1, 1);
    this.drawStandings(canvas, centred(table, CARD_WIDTH, table.height), []);
    canvas.writeLines(below, captions, 'centre');
  }

  close(): void {
    this.rating.abort();
  }

  private untold(): GameResult[] {
    const results = this.watched.folder.results().filter(({ game }) => !this.told.has(game));
    return results.sort((a, b) => a.game - b.game);
  }

  private count(results: readonly GameResult[]): void {
    for (const result of results) this.told.set(result.game, result);
    const counted = [...this.told.values()];
    this.rating.abort();
    this.rating = new AbortController();
    inBackground(computeStandings(ratedBots(this.watched.folder.manifest), counted), this.rating.signal)
      .then((standings) => {
        if (standings) [this.standings, this.ratedGames] = [standings, counted.length];
        this.app.redraw();
      })
      .catch((error) => this.app.report(error));
  }

  /** The leaders, and below them those of `playing` who would be out of view. */
  private drawStandings(canvas: Canvas, area: Rect, playing: readonly number[]): void {
    const title = `Standings after ${plural(this.ratedGames, 'game')}`;
    const inside = inset(drawPanel(canvas, area, { title }), 1);
    const isPlaying = ({ bot }: Standing): boolean => playing.includes(bot);
    const cell = (text: (standing: Standing) => string | number) => (standing: Standing) =>
      styled(`${text(standing)}`, isPlaying(standing) ? Theme.title : PLAIN);
    const columns: TableColumn<Standing>[] = [
      { title: '#', width: 3, align: 'right', cell: cell(({ rank, games }) => (games > 0 ? rank : '')) },
      { title: 'Bot', cell: cell((standing) => `${standing.name}${isPlaying(standing) ? ' ◀' : ''}`) },
      { title: 'Wins', width: 4, align: 'right', cell: cell(({ wins }) => wins) },
      {
        title: 'Rating',
        width: 6,
        align: 'right',
        cell: cell(({ rating, games }) => (games ? rating.toFixed(1) : '')),
      },
    ];
    const others = this.standings.filter((one) => !isPlaying(one));
    const kept = new Set(others.slice(0, Math.max(0, inside.height - 1 - playing.length)));
    const rows = this.standings.filter((one) => isPlaying(one) || kept.has(one));
    canvas.writeLines(inside, [
      tableHeader(columns, inside.width),
      ...rows.map((row) => tableRow(columns, row, inside.width)),
    ]);
  }
}
