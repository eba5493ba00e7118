import type { Fighter } from '../../../engine/rpg/fight/fighter.js';
import type { FightRole } from '../../../engine/rpg/fight/roles.js';
import type { Errand, MissionAdvice } from '../../../engine/rpg/mission/advice.js';
import { adviceFor, READY_PERCENT } from '../../../engine/rpg/mission/advice.js';
import { teamSizeOf } from '../../../engine/rpg/mission/encounters.js';
import { advisedTeam } from '../../../engine/rpg/mission/prospects.js';
import type { Target } from '../../../engine/rpg/mission/target.js';
import type { Member } from '../../../engine/rpg/mission/team.js';
import { fighterOf, membersOf } from '../../../engine/rpg/mission/team.js';
import type { FightEnding } from '../../../engine/rpg/state.js';
import { POTIONS } from '../../../engine/rpg/world.js';
import type { Text } from '../../terminal/style.js';
import { styled, Theme } from '../../terminal/style.js';
import type { Binding } from '../../view.js';
import type { TableColumn } from '../../widgets/table.js';
import { numberColumn } from '../display/cards.js';
import { RPG_KEYS } from '../display/keys.js';
import { Odds, percentText } from '../display/odds.js';
import { roleName, tacticsKey } from '../display/tactics.js';
import { compact, shortened } from '../display/wording.js';
import { enterArena } from '../fight/battle-and-arena.js';
import type { FightSetup } from '../fight/screen.js';
import { showFight } from '../fight/screen.js';
import { openBrowser } from '../shell/browser.js';
import { confirm } from '../shell/questions.js';
import type { Session } from '../shell/session.js';
import { adviceLines, errandText, followLine, priceOf } from './advice.js';
import { titleOf } from './story.js';
import { limitText, rewardText, targetCard } from './target-card.js';

/** The screen before a fight of the mission: the team, the opponents, the odds, and what would help. */
class Briefing {
  private readonly odds: Odds;
  private team: readonly Member[];
  /** Someone who has just lost is told how to play better, if that is enough. */
  private hasLost = false;

  constructor(
    private readonly session: Session,
    private readonly target: Target,
    private readonly onEnd: (ending: FightEnding) => void,
  ) {
    this.odds = new Odds(session);
    this.team = this.advised();
  }

  open(): void {
    const { session, target } = this;
    const members = (): Member[] => [...new Set([...this.advised(), ...membersOf(session.game.world, session.user)])];
    openBrowser<Member>(session, {
      title: titleOf(target),
      heading: 'Choose your team',
      rows: members,
      columns: this.columns(),
      card: () => targetCard(session, target),
      briefing: () => this.lines(),
      choose: { hint: 'fight', run: () => this.fight() },
      bindings: (list): Binding[] => [
        { ...RPG_KEYS.advice, run: () => this.follow() },
        { keys: [' '], hint: 'in/out', run: () => list.selected && this.toggle(list.selected) },
        tacticsKey(session.app),
      ],
    });
  }

  private advised(): readonly Member[] {
    return advisedTeam(this.session.game.world, this.session.user, this.target);
  }

  private get planKey(): string {
    return `${this.session.user.id} ${JSON.stringify(this.target)}`;
  }

  private columns(): TableColumn<Member>[] {
    const fighter = (member: Member): Fighter => fighterOf(this.session.game.world, this.session.user, member);
    return [
      {
        title: 'Team',
        cell: (one) => `[${this.team.indexOf(one) + 1 || ' '}] ${shortened(fighter(one).species.name, 80)}`,
      },
      { title: 'Role', width: 9, cell: (one) => roleName(fighter(one).role as FightRole) },
      numberColumn('Lv', 2, (one) => fighter(one).level),
      numberColumn('ATK', 3, (one) => fighter(one).stats.atk),
      numberColumn('DEF', 3, (one) => fighter(one).stats.def),
      numberColumn('HP', 4, (one) => fighter(one).stats.hp),
    ];
  }

  /** What would help: another team, a step, or nothing. Undefined while it is being worked out. */
  private verdict(): 'ready' | 'team' | 'nothing' | MissionAdvice | undefined {
    const { odds, session, target, team } = this;
    const [chosen, advised] = [
      team.length > 0 ? odds.goodPlay(target, team) : -1,
      odds.goodPlay(target, this.advised()),
    ];
    if (chosen === undefined || advised === undefined) return undefined;
    if (chosen >= READY_PERCENT) return 'ready';
    if (advised > chosen) return 'team';
    return odds.whenKnown(
      `advice ${session.game.revision}`,
      () => adviceFor(session.game.world, session.user, target, session.plans.get(this.planKey)) ?? 'nothing',
    );
  }

  private verdictLines(): Text[] {
    const verdict = this.verdict();
    const stake = 'A loss costs no OC and no potions.';
    if (verdict === 'ready' && this.hasLost) {
      return [
        [
          styled('Playing well is enough. ', Theme.good),
          'Guard heavy blows, switch to the edge, and press w for my move.',
        ],
      ];
    }
    if (verdict === 'ready') return [[styled('Ready. ', Theme.good), stake]];
    if (verdict === 'team') return [followLine('take a better team')];
    if (verdict === 'nothing') return [`No step that I know of would help. ${stake}`];
    return verdict ? adviceLines(this.session, verdict) : ['…'];
  }

  private lines(): Text[] {
    const { odds, session, target, team } = this;
    const potions = POTIONS.reduce((sum, potion) => sum + session.user.items[potion], 0);
    const bag = potions === 0 ? 'no potions' : `your ${compact(potions, 4)} potion${potions === 1 ? '' : 's'}`;
    const chances: Text[] =
      team.length === 0
        ? ['Nobody is on the team.']
        : [
            [`Played well, with ${bag}`.padEnd(38), percentText(odds.goodPlay(target, team))],
            ['Only attacking'.padEnd(38), odds.attackOnly(target, team)],
          ];
    return [rewardText(session, target), ...limitText(session, target), '', ...chances, '', ...this.verdictLines()];
  }

  /** On a full team, the newcomer takes the last place. */
  private toggle(member: Member): void {
    const others = this.team.filter((one) => one !== member);
    const room = teamSizeOf(this.session.user, this.target) - 1;
    this.team = others.length < this.team.length ? others : [...others.slice(0, room), member];
  }

  private fight(): void {
    const { session, target, team } = this;
    const title = titleOf(target);
    const events = session.perform({ type: 'mission', target, team });
    const again: FightSetup['again'] =
      target.kind === 'trail' ? { hint: 'search again', run: () => this.fight() } : undefined;
    const onEnd = (ending: FightEnding): void => {
      this.hasLost = ending === 'lost';
      if (this.hasLost && target.kind === 'story') this.open();
      else this.onEnd(ending);
    };
    if (events) showFight(session, events, { title, again, onEnd });
  }

  private follow(): void {
    const { game, user } = this.session;
    // Asked without a time limit, since a key may come before the frame that shows the advice.
    const verdict = this.odds.now(() => this.verdict());
    if (verdict === 'team') this.team = advisedTeam(game.world, user, this.target);
    else if (typeof verdict === 'object') this.run(verdict);
  }

  private run({ step, errand }: MissionAdvice): void {
    const { session, target } = this;
    const comeBack = (): void => openBriefing(session, target, this.onEnd);
    session.plans.set(this.planKey, step);
    if (errand.type === 'arena') enterArena(session, errand.monster, { onEnd: comeBack });
    else if ('target' in errand) openBriefing(session, errand.target, comeBack);
    else this.spend(errand);
  }

  private spend(errand: Extract<Errand, { type: 'buy' | 'upgrade' }>): void {
    const { session } = this;
    const [text, price] = [errandText(session, errand), priceOf(session.game.world, errand)];
    confirm(
      session.app,
      'Spend',
      [`It costs ${price} OC to ${text}, which leaves you ${session.user.oc - price}.`],
      () => {
        if (session.perform(errand)) session.say(`You ${text}, for ${price} OC.`);
        this.team = this.advised();
      },
    );
  }
}

/** `onEnd` follows the fight. A story fight that is lost leads back here instead. */
export function openBriefing(session: Session, target: Target, onEnd: (ending: FightEnding) => void): void {
  new Briefing(session, target, onEnd).open();
}
