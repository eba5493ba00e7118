import type { Move } from '../../../engine/rpg/actions.js';
import { STAGE_REWARDS } from '../../../engine/rpg/arena.js';
import type { Joined } from '../../../engine/rpg/fight.js';
import { damageRange } from '../../../engine/rpg/fighter.js';
import type { GameEvent, Side } from '../../../engine/rpg/state.js';
import type { Canvas } from '../../terminal/canvas.js';
import { inset, type Rect, splitColumns, splitRows } from '../../terminal/geometry.js';
import type { Key } from '../../terminal/keys.js';
import { styled, type Text, Theme } from '../../terminal/style.js';
import type { Binding } from '../../view.js';
import { drawPanel } from '../../widgets/panel.js';
import { separated, wrapAll } from '../../widgets/text.js';
import { SPRITE_HEIGHT, scaleFor } from '../art/sprite.js';
import { monsterName } from '../cards.js';
import { framed, type Page } from '../frame.js';
import type { Session } from '../session.js';
import { chapterTitle } from '../story.js';
import { drawCorner } from './corner.js';
import { MoveMenu } from './move-menu.js';
import { type Beat, Playback } from './playback.js';
import { resultOf } from './result.js';

/** Where the player can go from the result. */
export interface Sequel {
  /** Starts another fight like this one. */
  again(): void;
  /** Follows a win, in place of the main menu. */
  onWin?(): void;
}

const MENU_HEIGHT = 8;
/** What a corner holds besides its picture: borders, the lawn, HP and stats. */
const CORNER_TRIM = 5;

class FightPage implements Page {
  private readonly playback: Playback;
  private readonly menu: MoveMenu;
  private stage = 1;

  constructor(
    private readonly session: Session,
    private readonly fight: Joined,
    events: readonly GameEvent[],
    private readonly sequel: Sequel,
  ) {
    this.playback = new Playback(session.app, fight.kind, { player: fight.player, enemy: fight.enemy });
    this.playback.add(events);
    this.menu = new MoveMenu(session, fight, (move) => this.make(move));
  }

  title(): string {
    const { kind, mission } = this.fight;
    if (mission) return chapterTitle(mission.chapter);
    return kind === 'battle' ? 'Danville forest' : `Arena: stage ${this.stage} of ${STAGE_REWARDS.length}`;
  }

  /** Any key skips the animation. It then acts as well, unless that would answer a question that nobody has seen. */
  interceptKey(key: Key): boolean {
    const wasPlaying = this.playback.isPlaying;
    this.playback.skip();
    if (!this.playback.pause) this.menu.refresh();
    const asksAnew = wasPlaying && (this.playback.pause !== undefined || this.fight.player.hp === 0);
    return asksAnew && ['enter', 'escape', ' ', 'a'].includes(key);
  }

  bindings(): Binding[] {
    const { pause } = this.playback;
    if (!pause) return this.menu.bindings();
    if (pause.type === 'stage-won') {
      return [
        { keys: ['enter', ' ', 'a'], hint: 'next stage', run: () => this.nextStage() },
        { keys: ['f'], hint: 'leave with your winnings', run: () => this.leaveArena() },
      ];
    }
    const { again, onWin } = this.sequel;
    const goOn: Binding = { keys: ['enter', 'escape', ' '], hint: 'continue', run: this.session.navigation.toMenu };
    if (pause.ending === 'won' && onWin) return [{ ...goOn, run: onWin }];
    return [goOn, { keys: ['n'], hint: this.fight.kind === 'battle' ? 'next battle' : 'new try', run: again }];
  }

  draw(canvas: Canvas, area: Rect): void {
    const beat = this.playback.beat();
    const room = { width: area.width / 2 - 4, height: area.height - MENU_HEIGHT - CORNER_TRIM };
    const pictureHeight = SPRITE_HEIGHT * Math.max(1, scaleFor(room));
    const [top, bottom] = splitRows(area, pictureHeight + CORNER_TRIM + Number(room.height > pictureHeight), 'rest');
    const [playerCorner, enemyCorner] = splitColumns(top, 'rest', 'rest');
    const [menu, log] = splitColumns(bottom, 'rest', 'rest');
    this.drawSide(canvas, playerCorner, 'player', beat);
    this.drawSide(canvas, enemyCorner, 'enemy', beat);
    this.drawMenu(canvas, menu);
    const inside = inset(drawPanel(canvas, log), 1);
    canvas.writeLines(inside, wrapAll(this.playback.log.slice(-inside.height), inside.width).slice(-inside.height));
  }

  private noteOf(side: Side): Text | undefined {
    const { cast, fallen } = this.playback;
    const size = this.fight.mission?.teams[side].length ?? 1;
    const team = size > 1 ? `team ${'●'.repeat(size - fallen[side])}${'○'.repeat(fallen[side])}` : '';
    const threat = side === 'enemy' ? `hits for ${damageRange(cast.enemy, cast.player).join('-')}` : '';
    return team || threat ? separated([styled(threat, Theme.muted), team]) : undefined;
  }

  private drawSide(canvas: Canvas, area: Rect, side: Side, beat: Beat | undefined): void {
    const { cast, offstage, pause } = this.playback;
    const isEnemy = side === 'enemy';
    drawCorner(canvas, area, {
      side,
      beat,
      title: `${isEnemy && this.fight.kind === 'battle' ? 'Wild ' : ''}${monsterName(cast[side])}`,
      note: this.noteOf(side),
      fighter: offstage.has(side) ? undefined : cast[side],
      isCaught: isEnemy && pause?.type === 'ended' && pause.ending === 'caught',
    });
  }

  private drawMenu(canvas: Canvas, area: Rect): void {
    const { pause, isPlaying } = this.playback;
    if (pause) {
      const inside = inset(drawPanel(canvas, area, { title: 'Result', focused: true }), 1);
      canvas.writeLines(inside, wrapAll(resultOf(pause, this.fight), inside.width));
      return;
    }
    if (!isPlaying) this.menu.refresh();
    this.menu.draw(canvas, area);
  }

  private make(move: Move): void {
    this.playback.add(this.session.perform(move) ?? []);
  }

  private nextStage(): void {
    this.stage++;
    this.playback.resume();
    this.menu.refresh();
  }

  private leaveArena(): void {
    this.make({ type: 'flee' });
    this.nextStage();
    this.playback.skip();
  }
}

/** Shows the fight that `events` have just begun. */
export function showFight(session: Session, events: readonly GameEvent[], sequel: Sequel): void {
  session.navigation.toMenu();
  session.app.push(framed(session, new FightPage(session, session.game.fight as Joined, events, sequel)));
}
