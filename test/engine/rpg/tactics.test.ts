import fc from 'fast-check';
import { describe, expect, it, onTestFinished } from 'vitest';
import { Random } from '../../../src/engine/random.js';
import { catchPercent, copyOf, newFight } from '../../../src/engine/rpg/fight/fight.js';
import { newFighter } from '../../../src/engine/rpg/fight/fighter.js';
import { HABITS } from '../../../src/engine/rpg/fight/habits.js';
import { forecastOf, playWell } from '../../../src/engine/rpg/fight/look-ahead.js';
import { MOVES, movesOf } from '../../../src/engine/rpg/fight/moves.js';
import { moveRefusal } from '../../../src/engine/rpg/fight/play.js';
import { FIGHT_ROLES } from '../../../src/engine/rpg/fight/roles.js';
import { playTurn } from '../../../src/engine/rpg/fight/turn.js';

const AVERAGE = { between: (lowest, highest) => (lowest + highest) / 2 };

/** Every plain blow deals 100. */
function monster(role, habit = 'plain') {
  return newFighter({ species: { id: 1, name: role, atk: 100, def: 0, hp: 1000 }, level: 1 }, { role, habit });
}

function fightOf(player, enemy, target = { kind: 'practice' }) {
  const teams = { player: [player].flat(), enemy: [enemy].flat() };
  return newFight('mission', teams.enemy[0], { strength: 1, resilience: 1, healing: 1 }, { target, teams });
}

/** For each move: the intent that was shown, the damage dealt, and the damage taken. */
function play(fight, ...moves) {
  return moves.map((move) => {
    const [{ intent }, { dealt, taken }] = [fight, fight.tally];
    playTurn(fight, typeof move === 'string' ? { type: move } : move, AVERAGE);
    return `${intent} ${fight.tally.dealt - dealt} ${fight.tally.taken - taken}`;
  });
}

const duel = (role, habit) => fightOf(monster(role), monster(role, habit));

it('a row of the table of moves with no role is for every monster, and recharges apart from its signature move', () => {
  onTestFinished(() => void delete MOVES.jab);
  MOVES.jab = { power: 120, recharge: 1 };
  const fight = duel('striker', 'plain');
  const codes = () => ['jab', 'pierce'].map((type) => moveRefusal(fight, { type })?.code);
  expect([play(fight, 'jab'), codes()]).toEqual([['attack 120 100'], ['busy', undefined]]);
  play(fight, 'pierce');
  expect([codes(), movesOf('wall')]).toEqual([
    [undefined, 'busy'],
    ['attack', 'guard', 'counter', 'jab'],
  ]);
});

describe('the enemy', () => {
  it('does what it showed, and repeats its pattern', () => {
    expect(play(duel('wall', 'boxer'), ...Array(5).fill('attack'))).toEqual([
      'attack 100 100',
      'guard 30 0',
      'wind-up 100 0',
      'heavy 100 240',
      'attack 100 100',
    ]);
  });

  it('heals 30%, twice at most, and attacks instead when it is unhurt', () => {
    const fight = duel('wall', 'medic');
    expect(play(fight, 'guard', 'guard', 'guard')[2]).toBe('attack 0 30');
    const healed = [1, 2, 3].map(() => {
      Object.assign(fight.enemy, { hp: 500, habitStep: 1 });
      play(fight, 'guard', 'guard');
      return fight.enemy.hp;
    });
    expect(healed).toEqual([800, 800, 500]);
  });

  it('switches to the one with the edge, and the one that leaves stays hurt', () => {
    const enemies = [monster('striker', 'trickster'), monster('giant'), monster('wall')];
    const fight = fightOf(monster('striker'), enemies);
    play(fight, 'attack', 'attack');
    expect([fight.enemy.role, enemies[0].hp]).toEqual(['wall', 800]);
  });

  it('that replaces a fallen one does nothing before its intent is shown', () => {
    const fight = fightOf(monster('wall'), [{ ...monster('wall'), hp: 1 }, monster('wall', 'berserker')]);
    expect([...play(fight, 'attack'), fight.intent]).toEqual(['attack 100 0', 'wind-up']);
  });
});

describe('moves', () => {
  it('a guarded heavy blow leaves the enemy off balance for one turn, and a guarded attack does not', () => {
    expect(play(duel('wall', 'brawler'), 'guard', 'attack', 'guard', 'attack', 'attack')).toEqual([
      'attack 0 30',
      'wind-up 100 0',
      'heavy 0 72',
      'attack 150 100',
      'wind-up 100 0',
    ]);
  });

  it.each([
    ['striker', 'giant'],
    ['giant', 'wall'],
    ['wall', 'striker'],
  ])('a %s has the edge over a %s', (one, other) => {
    expect(play(fightOf(monster(one), monster(other)), 'attack')).toEqual(['attack 130 80']);
  });

  it('Pierce goes through a guard', () => {
    expect(play(duel('striker', 'boxer'), 'attack', 'pierce')[1]).toBe('guard 180 0');
  });

  it('Stomp cancels a wind-up with all its heavy blows, but no blow that is under way', () => {
    expect(play(duel('giant', 'berserker'), 'stomp', 'attack')).toEqual(['wind-up 150 0', 'attack 100 100']);
    expect(play(duel('giant', 'berserker'), 'attack', 'stomp')[1]).toBe('heavy 150 240');
  });

  it('Counter guards and returns the blow, unless its monster falls', () => {
    expect(play(duel('wall', 'berserker'), 'attack', 'counter')[1]).toBe('heavy 240 72');
    expect(play(fightOf({ ...monster('wall'), hp: 1 }, monster('wall')), 'counter')).toEqual(['attack 0 30']);
  });

  it('a signature move belongs to its role, and recharges in three turns, on the bench too', () => {
    const fight = fightOf([monster('striker'), monster('wall')], monster('striker'));
    expect(moveRefusal(fight, { type: 'stomp' }).code).toBe('invalid');
    play(fight, 'pierce', { type: 'switch', slot: 1 }, { type: 'switch', slot: 0 });
    expect(moveRefusal(fight, { type: 'pierce' }).code).toBe('busy');
    play(fight, 'attack');
    expect(moveRefusal(fight, { type: 'pierce' })).toBeUndefined();
  });

  it('who is switched in takes the blow, but replacing a fallen monster is free', () => {
    const fight = fightOf([monster('wall'), { ...monster('wall'), hp: 5 }], monster('wall'));
    expect(play(fight, { type: 'switch', slot: 1 })).toEqual(['attack 0 100']);
    expect(moveRefusal(fight, { type: 'attack' }).code).toBe('invalid');
    expect(play(fight, { type: 'switch', slot: 0 })).toEqual(['attack 0 0']);
  });

  it('on a trail, a weakened monster is easier to catch', () => {
    const percentAt = (hp) =>
      catchPercent(fightOf(monster('wall'), { ...monster('wall'), level: 3, hp }, { kind: 'trail' }));
    expect([1000, 500, 1].map(percentAt)).toEqual([25, 62, 99]);
  });
});

it('good play guards a heavy blow, switches on a free turn, and finishes an enemy that it surely can', () => {
  const heavy = duel('striker', 'berserker');
  play(heavy, 'pierce');
  const outmatched = fightOf([monster('giant'), monster('wall')], monster('striker', 'berserker'));
  outmatched.player.readyOn = { pierce: 3, stomp: 3, counter: 3 };
  const nearlyWon = copyOf(heavy);
  nearlyWon.enemy.hp = 50;
  for (const fight of [heavy, outmatched, nearlyWon]) fight.potions.strength = 0;
  expect([heavy, outmatched, nearlyWon].map(playWell)).toEqual([
    { type: 'guard' },
    { type: 'switch', slot: 1 },
    { type: 'attack' },
  ]);
});

it('any allowed moves end the fight, stay within their forecast, and are not disturbed by looking ahead', () => {
  const moves = [
    ...Object.keys(MOVES).map((type) => ({ type })),
    ...[0, 1, 2].map((slot) => ({ type: 'switch', slot })),
    { type: 'potion', potion: 'healing' },
  ];
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const random = new Random(seed);
      const team = () =>
        Array.from({ length: random.between(1, 3) }, () =>
          monster(random.pick(FIGHT_ROLES), random.pick(Object.keys(HABITS))),
        );
      const fight = fightOf(team(), team());
      const fallen = () =>
        Object.values(fight.mission.teams).flatMap((side) => side.filter(({ hp }) => hp === 0)).length;
      let ending: string | undefined;
      for (let turn = 0; turn < 500 && !ending; turn++) {
        const move = random.pick(moves.filter((one) => !moveRefusal(fight, one)));
        const [before, tally, fallenBefore] = [JSON.stringify(fight), { ...fight.tally }, fallen()];
        const forecast = forecastOf(fight, move);
        expect([moveRefusal(fight, playWell(fight)), JSON.stringify(fight)]).toEqual([undefined, before]);
        ending = playTurn(fight, move, random);
        for (const kind of ['dealt', 'taken'] as const) {
          const [damage, [lowest, highest]] = [fight.tally[kind] - tally[kind], forecast[kind]];
          // A knockout by a high roll spares the blow that would have answered it.
          if (damage > 0 || fallen() === fallenBefore) expect(damage).toBeGreaterThanOrEqual(lowest);
          expect(damage).toBeLessThanOrEqual(highest);
          expect(highest).toBeLessThanOrEqual((lowest * 130) / 70 + 1);
        }
      }
      expect(['won', 'lost']).toContain(ending);
    }),
  );
});
