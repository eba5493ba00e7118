import type { Action } from '../../../engine/rpg/actions.js';
import { CHARMS } from '../../../engine/rpg/expedition/charms.js';
import type { RunChoice } from '../../../engine/rpg/expedition/choices.js';
import { awaitedChoice } from '../../../engine/rpg/expedition/choices.js';
import type { Prize } from '../../../engine/rpg/expedition/offers.js';
import { draftOffers, prizesOf } from '../../../engine/rpg/expedition/offers.js';
import { FIGHTS_A_RUN, isOver, recruitFighter } from '../../../engine/rpg/expedition/run.js';
import type { Outlook, RunWay } from '../../../engine/rpg/expedition/ways.js';
import { advisedLead, healthOf, outlookOf, waysOf } from '../../../engine/rpg/expedition/ways.js';
import type { Fighter } from '../../../engine/rpg/fight/fighter.js';
import type { FightRole } from '../../../engine/rpg/fight/roles.js';
import { TEAM_SIZE } from '../../../engine/rpg/mission/team.js';
import type { Recruit, Run, World } from '../../../engine/rpg/world.js';
import { plural } from '../../../engine/text.js';
import { askChoice } from '../../widgets/dialogs.js';
import { AGENT_P, RANGER, TINKER } from '../art/cast.js';
import type { Card } from '../display/cards.js';
import { monsterName, numberColumn, STAT_NAMES } from '../display/cards.js';
import { Odds, oddsColumn, percentText } from '../display/odds.js';
import { charmEffect, roleName, tacticsKey } from '../display/tactics.js';
import { shortened } from '../display/wording.js';
import { showFight } from '../fight/screen.js';
import { opponentsCard, roleMarks } from '../mission/target-card.js';
import { openBrowser } from '../shell/browser.js';
import type { Session } from '../shell/session.js';
import { recruitCard, teamLines, teamOf } from './team.js';

/** What a screen of a run needs: the run, and the way to whatever it waits for next. */
interface RunStep {
  readonly session: Session;
  readonly world: World;
  readonly run: Run;
  next(): void;
}

const PRIZE_PICTURES = { level: TINKER, rest: RANGER, charm: AGENT_P };
const WAY_NAMES: Record<RunWay['way'], string> = { safe: 'The safe way', bold: 'The bold way', boss: 'The boss' };

function headline({ seed, fightsWon }: Run): string {
  return `Expedition ${seed}: fight ${fightsWon + 1} of ${FIGHTS_A_RUN}`;
}

function choose({ session, next }: RunStep, choice: RunChoice): void {
  if (session.perform({ type: 'expedition', choice })) next();
}

function openDraft(step: RunStep): void {
  const { session, world, run } = step;
  const offers = draftOffers(world, run);
  const fighter = (recruit: Recruit): Fighter => recruitFighter(world, recruit);
  openBrowser<Recruit>(session, {
    title: `Expedition ${run.seed}: the draft`,
    heading: `Choose monster ${run.team.length + 1} of ${TEAM_SIZE}`,
    rows: () => offers,
    columns: [
      { title: 'Monster', cell: (one) => shortened(fighter(one).species.name, 80) },
      { title: 'Role', width: 9, cell: (one) => roleName(fighter(one).role as FightRole) },
      ...STAT_NAMES.map((stat) => numberColumn(stat.toUpperCase(), 4, (one: Recruit) => fighter(one).stats[stat])),
    ],
    card: (one) => recruitCard(world, one),
    briefing: () => [
      'The enemies have every role. Is a stronger monster worth a role that you lack?',
      ...teamLines(world, run),
    ],
    choose: { hint: 'take it', run: (one) => choose(step, { type: 'draft', offer: offers.indexOf(one) }) },
    bindings: () => [tacticsKey(session.app)],
  });
}

function openWays({ session, world, run, next }: RunStep): void {
  const [ways, odds] = [waysOf(world, run), new Odds(session)];
  let chosenLead: number | undefined;
  const leadFor = (way: RunWay): number => chosenLead ?? advisedLead(world, run, way);
  const outlook = (way: RunWay): Outlook | undefined =>
    odds.whenKnown(`${way.way} ${leadFor(way)}`, () => outlookOf(world, run, way, leadFor(way)));
  const choiceOf = (way: RunWay, slot: number): Action => ({
    type: 'expedition',
    choice: { type: 'fight', offer: ways.indexOf(way), slot },
  });
  const setOut = (way: RunWay): void => {
    const title = headline(run);
    const events = session.perform(choiceOf(way, leadFor(way)));
    if (events) showFight(session, events, { title, charms: run.charms, onEnd: next });
  };
  const pickLead = (key: string): void => {
    const reason = session.whyNot(choiceOf(ways[0], Number(key) - 1));
    if (reason) session.complain(reason);
    else chosenLead = Number(key) - 1;
  };
  openBrowser<RunWay>(session, {
    title: headline(run),
    heading: ways.length > 1 ? 'Choose a way' : 'The way ahead',
    rows: () => ways,
    columns: [
      { title: 'Played well', cell: ({ way }) => WAY_NAMES[way] },
      { title: 'Foes', width: 5, cell: ({ enemies }) => roleMarks(enemies) },
      oddsColumn('Win', (way) => percentText(outlook(way)?.odds)),
      { title: 'HP after', width: 9, align: 'right', cell: (way) => percentText(outlook(way)?.health) },
    ],
    card: ({ enemies }) => opponentsCard(world, enemies),
    briefing: (way) => [
      ...teamLines(world, run, leadFor(way)),
      '',
      `The team has ${Math.round(100 * healthOf(teamOf(world, run)))}% of its HP. A loss ends the run.`,
      ...(way.way === 'bold' ? ['This way, the monster that ends the fight gains a level.'] : []),
    ],
    choose: { hint: 'fight', run: setOut },
    bindings: () => [
      { keys: ['1', '2', '3'], label: '1 2 3', hint: 'who goes first', run: pickLead },
      tacticsKey(session.app, run.charms),
    ],
  });
}

function prizeTexts(world: World, prize: Prize): [name: string, effect: string] {
  if (prize.type === 'charm')
    return [`Charm: ${CHARMS[prize.charm].name}`, `${charmEffect(prize.charm)} It lasts for the run.`];
  if (prize.type === 'monster')
    return [monsterName(recruitFighter(world, prize.recruit)), 'It replaces one of your three, and has full HP.'];
  return prize.type === 'rest'
    ? ['A rest', 'Every monster gets all its HP back, even one that has fainted.']
    : ['A level', 'Every monster gains a level. The damage stays.'];
}

function openRewards(step: RunStep): void {
  const { session, world, run } = step;
  const prizes = prizesOf(world, run);
  const take = (prize: Prize): void => {
    const into = (slot: number) => (): void => choose(step, { type: 'reward', offer: prizes.indexOf(prize), slot });
    if (prize.type !== 'monster') return into(0)();
    const choices = teamOf(world, run).map((fighter, slot) => ({
      label: `${shortened(fighter.species.name, 16)}: ${fighter.role}, level ${fighter.level}, ${fighter.hp} of ${fighter.stats.hp} HP`,
      run: into(slot),
    }));
    askChoice(session.app, 'Who goes home?', [], choices);
  };
  const card = (prize: Prize): Card => {
    const [title, effect] = prizeTexts(world, prize);
    return prize.type === 'monster'
      ? recruitCard(world, prize.recruit)
      : { title, picture: PRIZE_PICTURES[prize.type], lines: [effect] };
  };
  const left = FIGHTS_A_RUN - run.fightsWon;
  openBrowser<Prize>(session, {
    title: `Expedition ${run.seed}: ${plural(run.fightsWon, 'fight')} won`,
    heading: 'Take one reward',
    rows: () => prizes,
    columns: [{ title: 'Reward', cell: (prize) => prizeTexts(world, prize)[0] }],
    card,
    briefing: (prize) => [
      ...teamLines(world, run),
      '',
      ...(prize.type === 'monster' ? [prizeTexts(world, prize)[1]] : []),
      left > 1 ? `${left} fights are left.` : 'Only the boss is left.',
    ],
    choose: { hint: 'take it', run: take },
    bindings: () => [tacticsKey(session.app, run.charms)],
  });
}

/** Shows what the run waits for, choice after choice. Esc leaves it for later. */
export function playRun(session: Session, run: Run, whenOver: () => void): void {
  session.navigation.toMenu();
  if (isOver(run)) return whenOver();
  const open = { draft: openDraft, fight: openWays, reward: openRewards }[awaitedChoice(run)];
  open({ session, world: session.game.world, run, next: () => playRun(session, run, whenOver) });
}
