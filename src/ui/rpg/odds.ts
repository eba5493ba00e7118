import { STAGE_REWARDS } from '../../engine/rpg/arena.js';
import { arenaOdds, battleOdds, forestOdds, missionOdds } from '../../engine/rpg/odds.js';
import type { Monster } from '../../engine/rpg/world.js';
import { type Span, styled, type Text, Theme } from '../terminal/style.js';
import type { Column } from '../widgets/table.js';
import type { Session } from './session.js';

const MS_A_FRAME = 20;

function keyOf(...monsters: Monster[]): string {
  return monsters.map(({ species, level }) => `${species.id}/${level}`).join(' ');
}

/** The odds that one screen shows. Each is worked out once, and a long list fills in over a few frames. */
export class Odds {
  private readonly known = new Map<string, number>();
  private spentMs = 0;

  constructor(private readonly session: Session) {}

  battle(monster: Monster, enemy: Monster): Span {
    return this.shown(`battle ${keyOf(monster, enemy)}`, () => battleOdds(monster, enemy));
  }

  forest(monster: Monster): Span {
    return this.shown(`forest ${keyOf(monster)}`, () => forestOdds(this.session.game.world, monster));
  }

  arena(monster: Monster, stages: number = STAGE_REWARDS.length): Span {
    return this.shown(`arena ${stages} ${keyOf(monster)}`, () => arenaOdds(this.session.game.world, monster, stages));
  }

  mission(chapter: number, team: readonly Monster[]): Span {
    return this.shown(`chapter ${chapter} ${keyOf(...team)}`, () =>
      missionOdds(this.session.game.world, chapter, team),
    );
  }

  private shown(key: string, workOut: () => number): Span {
    if (!this.known.has(key) && this.spentMs < MS_A_FRAME) {
      const start = performance.now();
      this.known.set(key, workOut());
      if (this.spentMs === 0) setImmediate(() => this.nextFrame());
      this.spentMs += performance.now() - start;
    }
    const percent = this.known.get(key);
    if (percent === undefined) return styled('…', Theme.muted);
    return styled(`${percent}%`, percent >= 60 ? Theme.good : percent >= 25 ? Theme.warning : Theme.bad);
  }

  private nextFrame(): void {
    this.spentMs = 0;
    this.session.app.redraw();
  }
}

export function oddsColumn(title: string, cell: (monster: Monster) => Span): Column<Monster> {
  return { title, width: 5, align: 'right', cell };
}

export function oddsSentence(who: string, feat: string, odds: Span): Text {
  return [`${who} ${feat} `, odds, ' of the time, attacking every turn without items.'];
}
