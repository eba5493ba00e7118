import { STAGE_REWARDS } from '../../../engine/rpg/arena.js';
import type { Joined } from '../../../engine/rpg/fight.js';
import { damageRange } from '../../../engine/rpg/fighter.js';
import type { GameEvent, Side } from '../../../engine/rpg/state.js';
import type { Canvas } from '../../terminal/canvas.js';
import { inset, type Rect, splitColumns, splitRows } from '../../terminal/geometry.js';
import type { Key } from '../../terminal/keys.js';
import { styled, Theme } from '../../terminal/style.js';
import type { Binding } from '../../view.js';
import { List } from '../../widgets/list.js';
import { drawPanel } from '../../widgets/panel.js';
import { fit, wrapAll } from '../../widgets/text.js';
import { SPRITE_HEIGHT, scaleFor } from '../art/sprite.js';
import { monsterName } from '../cards.js';
import { framed, type Page } from '../frame.js';
import type { Session } from '../session.js';
import { type Choice, choicesOf } from './choices.js';
import { drawCorner } from './corner.js';
import { type Beat, Playback } from './playback.js';
import { resultOf } from './result.js';

const MENU_HEIGHT = 8;
/** What a corner holds besides its picture: borders, the lawn, HP and stats. */
const CORNER_TRIM = 5;

class FightPage implements Page {
  private readonly playback: Playback;
  private readonly moves: List<Choice>;
  private stage = 1;

  constructor(
    private readonly session: Session,
    private readonly fight: Joined,
    events: readonly GameEvent[],
    private readonly again: () => void,
  ) {
    this.playback = new Playback(session.app, fight.kind, { player: fight.player, enemy: fight.enemy });
    this.playback.add(events);
    this.moves = new List(choicesOf(fight, session.user), {
      row: ({ label, detail }) => [...fit(label, 18), styled(detail, Theme.muted)],
      isDimmed: (choice) => this.whyNot(choice) !== undefined,
    });
  }

  title(): string {
    return this.fight.kind === 'battle' ? 'Danville forest' : `Arena: stage ${this.stage} of ${STAGE_REWARDS.length}`;
  }

  /** Any key skips the animation. It then acts as well, unless that would dismiss a result that nobody has seen. */
  interceptKey(key: Key): boolean {
    const wasPaused = this.playback.pause !== undefined;
    this.playback.skip();
    const isDismissal = ['enter', 'escape', ' ', 'a'].includes(key);
    return isDismissal && !wasPaused && this.playback.pause !== undefined;
  }

  bindings(): Binding[] {
    const { pause } = this.playback;
    if (pause?.type === 'stage-won') {
      return [
        { keys: ['enter', ' ', 'a'], hint: 'next stage', run: () => this.nextStage() },
        { keys: ['f'], hint: 'leave with your winnings', run: () => this.leaveArena() },
      ];
    }
    if (pause) {
      return [
        { keys: ['enter', 'escape', ' '], hint: 'continue', run: () => this.session.navigation.toMenu() },
        { keys: ['n'], hint: this.fight.kind === 'battle' ? 'next battle' : 'new try', run: this.again },
      ];
    }
    const shortcuts = choicesOf(this.fight, this.session.user).map(
      (choice): Binding => ({ keys: [choice.key], help: choice.label.toLowerCase(), run: () => this.take(choice) }),
    );
    const toFlee = (): void => this.moves.select(({ move }) => move.type === 'flee');
    return this.moves.bindings([
      { keys: ['enter'], hint: 'confirm', run: () => this.take(this.moves.selected as Choice) },
      { keys: ['escape'], help: 'move to Flee', run: toFlee },
      ...shortcuts,
    ]);
  }

  draw(canvas: Canvas, area: Rect): void {
    const beat = this.playback.beat();
    const room = { width: area.width / 2 - 4, height: area.height - MENU_HEIGHT - CORNER_TRIM };
    const scale = Math.max(1, scaleFor(room));
    const [top, bottom] = splitRows(
      area,
      SPRITE_HEIGHT * scale + CORNER_TRIM + Number(room.height > SPRITE_HEIGHT * scale),
      'rest',
    );
    const [playerCorner, enemyCorner] = splitColumns(top, 'rest', 'rest');
    const [menu, log] = splitColumns(bottom, 'rest', 'rest');
    this.drawSide(canvas, playerCorner, 'player', beat);
    this.drawSide(canvas, enemyCorner, 'enemy', beat);
    this.drawMenu(canvas, menu, beat);
    const inside = inset(drawPanel(canvas, log), 1);
    canvas.writeLines(inside, wrapAll(this.playback.log.slice(-inside.height), inside.width).slice(-inside.height));
  }

  private drawSide(canvas: Canvas, area: Rect, side: Side, beat: Beat | undefined): void {
    const { cast, offstage, pause } = this.playback;
    const isEnemy = side === 'enemy';
    drawCorner(canvas, area, {
      side,
      beat,
      title: `${isEnemy && this.fight.kind === 'battle' ? 'Wild ' : ''}${monsterName(cast[side])}`,
      note: isEnemy ? styled(`hits for ${damageRange(cast.enemy, cast.player).join('-')}`, Theme.muted) : undefined,
      fighter: offstage.has(side) ? undefined : cast[side],
      isCaught: isEnemy && pause?.type === 'ended' && pause.ending === 'caught',
    });
  }

  private drawMenu(canvas: Canvas, area: Rect, beat: Beat | undefined): void {
    const { pause } = this.playback;
    if (pause) {
      const inside = inset(drawPanel(canvas, area, { title: 'Result', focused: true }), 1);
      canvas.writeLines(inside, wrapAll(resultOf(pause, this.fight), inside.width));
      return;
    }
    // While events play, the old choices stay, so as not to give away how they end.
    if (!beat) this.moves.setItems(choicesOf(this.fight, this.session.user));
    const reason = this.whyNot(this.moves.selected as Choice);
    const note = reason && styled(reason, Theme.warning);
    this.moves.draw(canvas, drawPanel(canvas, area, { title: 'Your move', note, focused: true }));
  }

  private whyNot({ move }: Choice): string | undefined {
    return this.session.game.fight ? this.session.whyNot(move) : undefined;
  }

  private take({ move }: Choice): void {
    const events = this.session.perform(move);
    if (!events) return;
    this.playback.add(events);
    if (move.type === 'potion') this.moves.select((choice) => choice.move.type === 'attack');
  }

  private nextStage(): void {
    this.stage++;
    this.playback.resume();
  }

  private leaveArena(): void {
    this.playback.add(this.session.perform({ type: 'flee' }) ?? []);
    this.nextStage();
    this.playback.skip();
  }
}

/** Shows the fight that `events` have just begun. `again` starts another like it. */
export function showFight(session: Session, events: readonly GameEvent[], again: () => void): void {
  session.navigation.toMenu();
  session.app.push(framed(session, new FightPage(session, session.game.fight as Joined, events, again)));
}
