import { describe, expect, it } from 'vitest';
import { act } from '../../../src/engine/rpg/actions.js';
import { CHAPTERS, opponentsOf } from '../../../src/engine/rpg/campaign.js';
import { gameAs, must, plus } from '../../support/rpg.js';

const TEAM = plus('monster_inventory.csv', '2;2;5', '2;4;5', '2;3;1');
const kinds = (events) => events.map(({ type, side }) => (side ? `${type} ${side}` : type));

function inChapter(chapter) {
  const game = gameAs('Ann', TEAM);
  game.user.chaptersWon = chapter;
  must(game, { type: 'mission', chapter, team: game.user.monsters.slice(0, 3) });
  return game;
}

describe('opponents', () => {
  it("the last chapter has the world's three strongest species, the strongest last", () => {
    expect(opponentsOf(gameAs('Ann').world, 4).map(({ species }) => species.name)).toEqual(['Jab', 'Mid', 'Wall']);
  });

  it('a world of one species still has a full story', () => {
    const { world } = gameAs('Ann', { 'monster.csv': 'id;type;atk_power;def_power;hp\n1;Only;1;1;1' });
    expect(CHAPTERS.map((_, chapter) => opponentsOf(world, chapter).length)).toEqual([1, 2, 2, 3, 3]);
  });

  it('drink their boosts before their first attack, and only once', () => {
    const game = inChapter(4);
    expect(kinds(must(game, { type: 'attack' }))).toEqual(['hit enemy', 'drank enemy', 'drank enemy', 'hit player']);
    expect(kinds(must(game, { type: 'attack' }))).toEqual(['hit enemy', 'hit player']);
  });

  it.each([
    ['when hurt', { atk: 10 }, 600, 'drank enemy'],
    ['not when a hit would undo it', { atk: 9999 }, 600, 'hit player'],
    ['not when a knockout is sure', { atk: 10 }, 1, 'hit player'],
  ])('heal %s', (_, stats, hp, answer) => {
    const game = inChapter(1);
    const next = game.fight.mission.teams.player[1];
    Object.assign(next, { hp, stats: { ...next.stats, ...stats } });
    game.fight.enemy.hp = 10;
    expect(kinds(must(game, { type: 'switch', slot: 1 }))[1]).toBe(answer);
  });
});

describe('a chapter', () => {
  it('takes a team of one to three different monsters of your own, and opens in order', () => {
    const game = gameAs('Ann', TEAM);
    const { monsters } = game.user;
    const teams = [[], monsters, [monsters[0], monsters[0]], [{ ...monsters[0] }]];
    expect(teams.map((team) => act(game, { type: 'mission', chapter: 0, team }).ok)).toEqual([
      false,
      false,
      false,
      false,
    ]);
    expect(act(game, { type: 'mission', chapter: 1, team: [monsters[0]] }).code).toBe('locked');
  });

  it('switching costs a turn, and a monster keeps its damage', () => {
    const game = inChapter(3);
    const [, ...answer] = must(game, { type: 'switch', slot: 1 });
    must(game, { type: 'switch', slot: 0 });
    const [entered] = must(game, { type: 'switch', slot: 1 });
    expect(entered.fighter.hp).toBe(entered.fighter.stats.hp - answer.at(-1).damage);
  });

  it('a fallen monster must be replaced, which costs no turn', () => {
    const game = inChapter(4);
    game.fight.player.hp = 1;
    must(game, { type: 'attack' });
    expect([act(game, { type: 'attack' }).ok, act(game, { type: 'switch', slot: 0 }).ok]).toEqual([false, false]);
    expect(kinds(must(game, { type: 'switch', slot: 2 }))).toEqual(['entered player']);
  });

  it('each monster may have each potion once, and there are no balls', () => {
    const game = inChapter(4);
    const drink = () => act(game, { type: 'potion', potion: 'strength' }).ok;
    const change = (slot) => act(game, { type: 'switch', slot }).ok;
    expect([drink(), drink(), change(1), drink(), change(0), drink()]).toEqual([true, false, true, true, true, false]);
    expect(act(game, { type: 'throw' }).ok).toBe(false);
  });

  it('costs nothing to flee or to lose', () => {
    const [fled, lost] = [inChapter(4), inChapter(4)];
    must(fled, { type: 'flee' });
    for (const member of lost.fight.mission.teams.player) member.hp = Number(member === lost.fight.player);
    expect(must(lost, { type: 'attack' }).at(-1).ending).toBe('lost');
    for (const { user, revision } of [fled, lost]) expect([user.oc, user.chaptersWon, revision]).toEqual([5000, 4, 0]);
  });

  it('pays once', () => {
    const game = gameAs('Ann', TEAM);
    for (let time = 0; time < 2; time++) {
      must(game, { type: 'mission', chapter: 0, team: [game.user.monsters[1]] });
      while (game.fight) must(game, { type: 'attack' });
      expect([game.user.oc, game.user.chaptersWon]).toEqual([5150, 1]);
    }
  });
});
