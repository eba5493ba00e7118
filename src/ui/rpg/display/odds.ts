import { STAGE_REWARDS } from '../../../engine/rpg/arena.js';
import { arenaOdds, battleOdds, wildOdds } from '../../../engine/rpg/fight/odds.js';
import { attackOnlyOdds, goodPlayOdds } from '../../../engine/rpg/mission/prospects.js';
import type { Target } from '../../../engine/rpg/mission/target.js';
import type { Member } from '../../../engine/rpg/mission/team.js';
import type { Monster, User } from '../../../engine/rpg/world.js';
import { type Span, styled, type Text, Theme } from '../../terminal/style.js';
import type { TableColumn } from '../../widgets/table.js';
import type { Session } from '../shell/session.js';

const MS_A_FRAME = 20;

function keyOf(...members: readonly Member[]): string {
  return members.map((one) => (typeof one === 'string' ? one : `${one.species.id}/${one.level}`)).join(' ');
}

export function percentText(percent: number | undefined): Span {
  if (percent === undefined) return styled('…', Theme.muted);
  return styled(`${percent}%`, percent >= 60 ? Theme.good : percent >= 25 ? Theme.warning : Theme.bad);
}

/** The odds that one screen shows. Each is worked out once, and a long list fills in over a few frames. */
export class Odds {
  private readonly known = new Map<string, unknown>();
  private spentMs = 0;

  constructor(private readonly session: Session) {}

  battle(monster: Monster, enemy: Monster): Span {
    return this.shown(`battle ${keyOf(monster, enemy)}`, () => battleOdds(monster, enemy));
  }

  wild(monster: Monster): Span {
    return this.shown(`wild ${keyOf(monster)}`, () => wildOdds(this.session.game.world, monster));
  }

  arena(monster: Monster, stages: number = STAGE_REWARDS.length): Span {
    return this.shown(`arena ${stages} ${keyOf(monster)}`, () => arenaOdds(this.session.game.world, monster, stages));
  }

  /** With good play and the bag. Without a team, by the advised one. `user` may be the agent as it could become. */
  goodPlay(target: Target, team?: readonly Member[], user: User = this.session.user): number | undefined {
    const key = `good ${this.missionKey(target, team ?? user.monsters)} ${team === undefined}`;
    return this.whenKnown(key, () => goodPlayOdds(this.session.game.world, user, target, team));
  }

  attackOnly(target: Target, team: readonly Member[]): Span {
    const { game, user } = this.session;
    return this.shown(`attack ${this.missionKey(target, team)}`, () => attackOnlyOdds(game.world, user, target, team));
  }

  /** What `workOut` gives, or nothing while this frame has no time left for it. */
  whenKnown<T>(key: string, workOut: () => T): T | undefined {
    if (!this.known.has(key) && this.spentMs < MS_A_FRAME) {
      const start = performance.now();
      this.known.set(key, workOut());
      if (this.spentMs === 0) setImmediate(() => this.nextFrame());
      this.spentMs += performance.now() - start;
    }
    return this.known.get(key) as T | undefined;
  }

  /** What `read` gives once every figure that it asks for is known, however long that takes. */
  now<T>(read: () => T | undefined): T {
    for (;;) {
      this.spentMs = 0;
      const value = read();
      if (value !== undefined) return value;
    }
  }

  private missionKey(target: Target, team: readonly Member[]): string {
    return `${this.session.game.revision} ${JSON.stringify(target)} ${keyOf(...team)}`;
  }

  private shown(key: string, workOut: () => number): Span {
    return percentText(this.whenKnown(key, workOut));
  }

  private nextFrame(): void {
    this.spentMs = 0;
    this.session.app.redraw();
  }
}

export function oddsColumn<Row = Monster>(title: string, cell: (row: Row) => Text): TableColumn<Row> {
  return { title, width: 5, align: 'right', cell };
}

export function oddsSentence(who: string, feat: string, odds: Span): Text {
  return [`${who} ${feat} `, odds, ' of the time, attacking every turn without items.'];
}
