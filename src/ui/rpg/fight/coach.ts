import { catchPercent } from '../../../engine/rpg/fight/fight.js';
import { INTENT_POWER } from '../../../engine/rpg/fight/habits.js';
import { forecastOf } from '../../../engine/rpg/fight/look-ahead.js';
import type { MoveName } from '../../../engine/rpg/fight/moves.js';
import { moveRefusal } from '../../../engine/rpg/fight/play.js';
import { edgeOf } from '../../../engine/rpg/fight/roles.js';
import type { Part } from '../../../engine/rpg/mission/target.js';
import type { Joined, Mission } from '../../../engine/rpg/state.js';
import type { User } from '../../../engine/rpg/world.js';
import { owns } from '../../../engine/rpg/world.js';
import { shortened } from '../display/wording.js';

/** Says something on the turns that show its idea. */
type Lesson = (fight: Joined, user: User) => string | false | undefined;

function isReady(fight: Joined, move: MoveName): boolean {
  return !moveRefusal(fight, { type: move });
}

const guarding: Lesson = ({ intent, isEnemyOffBalance }) =>
  (intent === 'heavy' && 'A heavy blow is coming. Guard: g.') ||
  (isEnemyOffBalance && 'It is off balance. Hit it now!') ||
  (intent === 'wind-up' && 'Winding up does no harm. Hit it!') ||
  (intent === 'guard' && 'Its guard stops most of a blow.');

const reading: Lesson = () => 'Its next move shows under its feet. This one is plain, so attack: a.';

const signatures: Lesson = (fight) =>
  (isReady(fight, 'pierce') && fight.intent === 'guard' && 'Pierce goes through a guard: x.') ||
  (isReady(fight, 'stomp') && fight.intent === 'wind-up' && 'Stomp now, and the heavy blow never comes: x.') ||
  (isReady(fight, 'counter') && fight.intent === 'heavy' && 'Counter sends a heavy blow back: x.');

const roles: Lesson = ({ mission, player, enemy, intent }) => {
  if (edgeOf(player.role, enemy.role) === 'strong' || intent === 'heavy') return undefined;
  const team = mission?.teams.player ?? [];
  const slot = team.findIndex(({ hp, role }) => hp > 0 && edgeOf(role, enemy.role) === 'strong');
  if (slot < 0) return undefined;
  const when =
    INTENT_POWER[intent] > 0 ? 'Switch when no blow is coming.' : `No blow is coming, so switch: ${slot + 1}.`;
  return `${shortened(team[slot].species.name, 12)} has the edge. ${when}`;
};

const healers: Lesson = (fight) =>
  fight.intent === 'heal' &&
  (isReady(fight, 'stomp') ? 'Stomp stops a heal: x.' : 'A free turn: hit hard, switch, or drink a potion.');

const switchers: Lesson = (fight) =>
  fight.intent === 'switch' &&
  (isReady(fight, 'stomp') ? 'Stomp keeps it from leaving: x.' : 'Its friend comes in next. Switch now to meet it.');

const doubleBlows: Lesson = ({ intent, isEnemyOffBalance }) =>
  intent === 'heavy' && isEnemyOffBalance && 'A second heavy blow! Guard again, unless you can finish it.';

const catching: Lesson = (fight, user) => {
  if (owns(user, fight.enemy.species) || user.items.monster_ball === 0) return undefined;
  if (fight.intent === 'heavy') return 'Guard: g. A signature move may knock it out, and then it is gone.';
  const mayKnockOut = forecastOf(fight, { type: 'attack' }).dealt[1] >= fight.enemy.hp;
  return mayKnockOut
    ? `One more hit may knock it out. Throw: b, ${catchPercent(fight)}%.`
    : 'Each hit makes it easier to catch. Then throw a ball: b.';
};

/** By chapter: each idea is taught in the fight that first needs it. The first lesson with something to say is heard. */
const LESSONS: readonly Partial<Record<Part, readonly Lesson[]>>[] = [
  {
    opening: [guarding, reading],
    safe: [signatures, guarding],
    bold: [signatures, guarding],
    boss: [roles, signatures, guarding],
  },
  { opening: [healers, roles] },
  { opening: [switchers] },
  { opening: [doubleBlows] },
];

function lessonsFor(target: Mission['target'] | undefined): readonly Lesson[] {
  if (target?.kind === 'story') return LESSONS[target.chapter]?.[target.part] ?? [];
  return target?.kind === 'trail' ? [catching] : [];
}

/** What Agent P's card says this turn. */
export function tipFor(fight: Joined, user: User, isDecided: boolean): string | undefined {
  const lessons = fight.player.hp > 0 ? lessonsFor(fight.mission?.target) : [];
  const tip = lessons.map((lesson) => lesson(fight, user)).find(Boolean);
  return tip || (fight.mission && isDecided ? 'This is decided. Play it out: p.' : undefined);
}
