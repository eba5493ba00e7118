import { championOf, describeTie, type TiePlace, tieName } from '../../../engine/contest/bracket.js';
import type { Knockout } from '../../../engine/contest/formats/knockout.js';
import type { GameResult } from '../../../engine/contest/result.js';
import type { TournamentFolder } from '../../../repository/tournaments/folder.js';
import { botNames } from '../../../repository/tournaments/manifest.js';
import type { Canvas } from '../../terminal/canvas.js';
import { centred, clamp, inset, type Rect, splitRows } from '../../terminal/geometry.js';
import { widthOf } from '../../terminal/glyphs.js';
import { styled, type Text, Theme } from '../../terminal/style.js';
import { drawPanel } from '../../widgets/panel.js';
import { separated, wrapAll } from '../../widgets/text.js';
import { type BracketLines, bracketLines, CHAMPION } from '../bracket/lines.js';
import type { Programme } from './programme.js';

function writeAroundMark(canvas: Canvas, area: Rect, { lines, markedLine }: BracketLines): void {
  canvas.writeLines(area, lines.slice(clamp(markedLine - (area.height >> 1), 0, lines.length - area.height)));
}

/** A knockout's broadcast: every game, with a break before each tie. */
export class TiesProgramme implements Programme {
  readonly partNoun = 'tie';
  /** It has had only the results that the audience has. */
  private readonly known: Knockout;
  private readonly names: readonly string[];
  private told = 0;

  constructor(
    private readonly folder: TournamentFolder,
    knockout: Knockout,
  ) {
    this.known = knockout.fromStart();
    this.names = botNames(folder.manifest);
  }

  get isOver(): boolean {
    return this.known.isOver;
  }

  get hasBreak(): boolean {
    const { known } = this;
    return known.current !== undefined && known.tieAt(known.current).games.length === 0;
  }

  next(): number {
    return this.told + 1;
  }

  tell(result: GameResult): Text {
    const { known, names } = this;
    const place = known.current as TiePlace;
    known.add(result);
    this.told++;
    const tie = known.tieAt(place);
    if (tie.winner !== undefined) return describeTie(tie, names);
    const [most, fewest] = [Math.max(...tie.wins), Math.min(...tie.wins)];
    return `${most === fewest ? 'Level at' : `${names[tie.bots[tie.wins.indexOf(most)]]} leads`} ${most}-${fewest}`;
  }

  skipPart(): void {
    for (let result = this.folder.resultOf(this.next()); result; result = this.folder.resultOf(this.next())) {
      this.tell(result);
      if (this.hasBreak) return;
    }
  }

  headline(game: number): Text {
    const { known, names } = this;
    const place = known.placeOf(game);
    const { bots, wins } = known.tieAt(place);
    return separated([
      styled(tieName(known.bracket, place), Theme.title),
      styled(`${names[bots[0]]} ${wins.join('-')} ${names[bots[1]]}`, Theme.strong),
      `game ${place.number}, best of ${known.gamesAsked}`,
    ]);
  }

  drawTable(canvas: Canvas, area: Rect, game: number): Rect {
    const look = { names: this.names, marked: this.known.placeOf(game) };
    const bracket = bracketLines(this.known.bracket, look, inset(area, 2, 1));
    const [panel, rest] = splitRows(area, bracket.lines.length + 2, 'rest');
    writeAroundMark(canvas, inset(drawPanel(canvas, panel, { title: 'Bracket' }), 1), bracket);
    return rest;
  }

  drawCard(canvas: Canvas, area: Rect): void {
    const captions = wrapAll(this.captions(), area.width - 4);
    const room = { width: area.width - 4, height: area.height - captions.length - 1 };
    const look = { names: this.names, marked: this.known.current, isSpread: true };
    const bracket = bracketLines(this.known.bracket, look, room);
    const height = Math.min(room.height, bracket.lines.length);
    const [above, , below] = splitRows(centred(area, area.width, height + captions.length + 1), height, 1, 'rest');
    writeAroundMark(canvas, centred(above, Math.max(...bracket.lines.map(widthOf)), height), bracket);
    canvas.writeLines(below, captions, 'centre');
  }

  private captions(): Text[] {
    const { known, names, told } = this;
    const { bracket, current } = known;
    const last = told > 0 && (this.hasBreak || this.isOver) ? describeTie(known.tieAt(known.placeOf(told)), names) : '';
    const champion = championOf(bracket);
    if (champion !== undefined) return [last, styled(`  ★ ${names[champion]} wins the knockout ★  `, CHAMPION)];
    const place = current as TiePlace;
    const [upper, lower] = known.tieAt(place).bots.map((bot) => `${names[bot]} (seed ${bot + 1})`);
    const coming = [styled(`${tieName(bracket, place)}: `, Theme.title), styled(`${upper} v ${lower}`, Theme.strong)];
    return [last, coming];
  }
}
