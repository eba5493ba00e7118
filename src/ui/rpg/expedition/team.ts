import { CHARMS } from '../../../engine/rpg/expedition/charms.js';
import { recruitFighter } from '../../../engine/rpg/expedition/run.js';
import type { Fighter } from '../../../engine/rpg/fight/fighter.js';
import { MOVES, movesOf } from '../../../engine/rpg/fight/moves.js';
import type { FightRole } from '../../../engine/rpg/fight/roles.js';
import { ROLE_RULES } from '../../../engine/rpg/fight/roles.js';
import type { Recruit, Run, World } from '../../../engine/rpg/world.js';
import type { Text } from '../../terminal/style.js';
import { styled, Theme } from '../../terminal/style.js';
import { bar, fit, separated } from '../../widgets/text.js';
import { pictureOf } from '../art/pictures.js';
import type { Card } from '../display/cards.js';
import { fact, monsterName, statFacts } from '../display/cards.js';
import { MOVE_TEXTS, roleName } from '../display/tactics.js';
import { fighterLine } from '../fight/roster.js';

export function teamOf(world: World, { team }: Run): Fighter[] {
  return team.map((recruit) => recruitFighter(world, recruit));
}

export function charmNames({ charms }: Run): string {
  return charms.map((charm) => CHARMS[charm].name).join(', ');
}

/** A line for each monster, and one for the charms. `lead` is marked. */
export function teamLines(world: World, run: Run, lead?: number): Text[] {
  const lines = teamOf(world, run).map((fighter, slot) =>
    separated(
      [
        styled(String(slot + 1), Theme.title),
        fighterLine(fighter, slot === lead),
        fit(`Lv ${fighter.level}`, 5),
        bar(fighter.hp / fighter.stats.hp, 10),
      ],
      ' ',
    ),
  );
  return [...lines, ...(run.charms.length > 0 ? [styled(charmNames(run), Theme.muted)] : [])];
}

export function recruitCard(world: World, recruit: Recruit): Card {
  const fighter = recruitFighter(world, recruit);
  const role = fighter.role as FightRole;
  const signatures = movesOf(role).filter((move) => MOVES[move].role);
  const lines = [
    ...statFacts(fighter.stats),
    fact('Role', roleName(role)),
    fact('Beats', roleName(ROLE_RULES[role].beats)),
    ...signatures.map((move) => `${MOVE_TEXTS[move].name}: ${MOVE_TEXTS[move].effect}.`),
  ];
  return { title: monsterName(fighter), picture: pictureOf(fighter.species), lines };
}
