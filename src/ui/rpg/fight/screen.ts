import type { FightAction } from '../../../engine/rpg/actions.js';
import { STAGE_REWARDS } from '../../../engine/rpg/arena.js';
import type { CharmName } from '../../../engine/rpg/expedition/charms.js';
import { isWild } from '../../../engine/rpg/fight/fight.js';
import type { FightEnding, Joined, RpgEvent, Side } from '../../../engine/rpg/state.js';
import type { Canvas } from '../../terminal/canvas.js';
import type { Rect } from '../../terminal/geometry.js';
import { inset } from '../../terminal/geometry.js';
import type { Key } from '../../terminal/keys.js';
import type { Text } from '../../terminal/style.js';
import { spansOf, styled, Theme } from '../../terminal/style.js';
import type { Binding } from '../../view.js';
import { drawPanel } from '../../widgets/panel.js';
import { wrapAll } from '../../widgets/text.js';
import { RPG_KEYS } from '../display/keys.js';
import { tacticsKey } from '../display/tactics.js';
import type { Page } from '../shell/frame.js';
import { framed } from '../shell/frame.js';
import type { Session } from '../shell/session.js';
import { bannersOf } from './banners.js';
import { tipFor } from './coach.js';
import { MoveMenu } from './move-menu.js';
import { FightPlayback } from './playback.js';
import { resultOf } from './result.js';
import { openReview } from './review.js';
import { rosterOf } from './roster.js';
import { drawFight } from './stage.js';

export interface FightSetup {
  readonly title: string;
  /** What `n` does at the result: another fight like this one. */
  readonly again?: { readonly hint: string; run(): void };
  /** What Enter does at the result, when that is not to open the main menu. */
  onEnd?(ending: FightEnding): void;
  readonly charms?: readonly CharmName[];
}

class FightPage implements Page {
  private readonly playback: FightPlayback;
  private readonly menu: MoveMenu;
  /** What the screen says of the turn to come. It waits while events play, so as not to give away how they end. */
  private banners: Partial<Record<Side, Text>> = {};
  private lesson: Text | undefined;
  private roster: Text[] = [];
  private isStale = true;

  constructor(
    private readonly session: Session,
    private readonly fight: Joined,
    events: readonly RpgEvent[],
    private readonly setup: FightSetup,
  ) {
    const fallen = (side: Side): number => fight.mission?.teams[side].filter(({ hp }) => hp === 0).length ?? 0;
    this.playback = new FightPlayback(
      session.app,
      isWild(fight),
      { player: fight.player, enemy: fight.enemy },
      { player: fallen('player'), enemy: fallen('enemy') },
    );
    this.playback.add(events);
    this.menu = new MoveMenu(session, fight, (action) => this.make(action));
    this.catchUp();
  }

  title(): string {
    const stage = `: stage ${this.playback.stagesShown + 1} of ${STAGE_REWARDS.length}`;
    return `${this.setup.title}${this.fight.kind === 'arena' ? stage : ''}`;
  }

  tip(): Text | undefined {
    return this.lesson && !this.isStale ? [styled('Agent P: ', Theme.title), ...spansOf(this.lesson)] : undefined;
  }

  /** Any key skips the animation. It then acts as well, unless that would answer a question that nobody has seen. */
  interceptKey(key: Key): boolean {
    const wasPlaying = this.playback.isPlaying;
    this.playback.skip();
    this.catchUp();
    const asksAnew = wasPlaying && (this.playback.pause !== undefined || this.fight.player.hp === 0);
    return asksAnew && ['enter', 'escape', ' ', 'a'].includes(key);
  }

  bindings(): Binding[] {
    const { pause } = this.playback;
    if (!pause) return [...this.menu.bindings(), ...(this.fight.mission ? this.missionKeys() : [])];
    if (pause.type === 'stage-won') {
      return [
        { keys: ['enter', ' ', 'a'], hint: 'next stage', run: () => this.playback.resume() },
        { keys: ['f'], hint: 'leave with your winnings', run: () => this.make({ type: 'flee' }) },
      ];
    }
    const { again } = this.setup;
    return [
      { keys: ['enter', 'escape', ' '], hint: 'continue', run: () => this.leave(pause.ending) },
      ...(again ? [{ keys: ['n'], ...again }] : []),
    ];
  }

  draw(canvas: Canvas, area: Rect): void {
    const beat = this.playback.beat();
    if (!beat) this.catchUp();
    const { fight, playback, roster } = this;
    const banners = this.isStale ? {} : this.banners;
    this.drawMenu(canvas, drawFight(canvas, area, { fight, playback, beat, banners, roster }));
  }

  /** A lost fight of teams is looked at first. Practice leads on to wherever the loss would have. */
  private leave(ending: FightEnding): void {
    const { session, fight, setup } = this;
    const goOn = (): void => {
      session.navigation.toMenu();
      setup.onEnd?.(ending);
    };
    const practise = (before: Joined): void => {
      const events = session.perform({ type: 'practice', before });
      if (events) showFight(session, events, { title: 'Practice', charms: setup.charms, onEnd: goOn });
    };
    if (ending === 'lost' && fight.decisions) openReview(session, fight.decisions, { goOn, practise });
    else goOn();
  }

  private missionKeys(): Binding[] {
    const run = (): void => {
      this.lesson = this.menu.suggest();
    };
    return [{ ...RPG_KEYS.bestMove, run }, tacticsKey(this.session.app, this.setup.charms)];
  }

  private catchUp(): void {
    if (!this.isStale || this.playback.pause || !this.session.game.fight) return;
    this.isStale = false;
    this.menu.refresh();
    this.banners = bannersOf(this.fight);
    this.roster = rosterOf(this.fight);
    this.lesson = tipFor(this.fight, this.session.user, this.menu.isDecided);
  }

  private drawMenu(canvas: Canvas, area: Rect): void {
    const { pause } = this.playback;
    if (!pause) return this.menu.draw(canvas, area);
    const inside = inset(drawPanel(canvas, area, { title: 'Result', focused: true }), 1);
    canvas.writeLines(inside, wrapAll(resultOf(pause, this.fight, this.session.user), inside.width));
    canvas.onMouse(area, { click: (_x, _y, press) => press('enter') });
  }

  private make(action: FightAction): void {
    const { session, playback } = this;
    this.isStale = true;
    // The arena can be left between its stages.
    if (playback.pause) playback.resume();
    playback.add(session.perform(action) ?? []);
    if (action.type === 'play-out' || action.type === 'flee') playback.skip();
  }
}

/** Shows the fight that `events` have just begun. */
export function showFight(session: Session, events: readonly RpgEvent[], setup: FightSetup): void {
  session.navigation.toMenu();
  session.app.push(framed(session, new FightPage(session, session.game.fight as Joined, events, setup)));
}
