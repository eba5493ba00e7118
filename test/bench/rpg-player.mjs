// A simulated agent in the starter world, who plays through the engine's actions alone.
import { Random } from '../../dist/src/engine/random.js';
import { startersOf } from '../../dist/src/engine/rpg/accounts.js';
import { act } from '../../dist/src/engine/rpg/actions.js';
import { nextChapter, strongestTeam, TEAM_SIZE } from '../../dist/src/engine/rpg/campaign.js';
import { missionOdds } from '../../dist/src/engine/rpg/odds.js';
import { newGame } from '../../dist/src/engine/rpg/state.js';
import { speciesByStrength } from '../../dist/src/engine/rpg/stats.js';
import { POTIONS } from '../../dist/src/engine/rpg/world.js';
import { STARTER_WORLD } from '../../dist/src/repository/saves/library.js';
import { loadSave } from '../../dist/src/repository/saves/save.js';

const { world: STARTER } = loadSave(STARTER_WORLD);

export const STARTERS = startersOf(STARTER).map(({ name }) => name);

export class Agent {
  /** Battles, arena stages and chapters begun. */
  fights = 0;

  constructor(starterName, seed) {
    this.game = newGame(structuredClone(STARTER), new Random(seed));
    const starter = this.game.world.species.find(({ name }) => name === starterName);
    this.tries({ type: 'register', name: 'Sim', password: 'sim', starter });
    this.user = this.game.user;
  }

  tries(action) {
    return act(this.game, action).ok;
  }

  /** Attacks every turn. Returns whether all five stages were won. */
  arena(monster) {
    this.tries({ type: 'arena', monster });
    const { tally } = this.game.fight;
    while (this.game.fight) this.tries({ type: 'attack' });
    this.fights += Math.min(5, tally.stagesWon + 1);
    return tally.stagesWon === 5;
  }

  /** Drinks the boosts at once, and heals at half HP. Returns whether the chapter was won. */
  mission(chapter, team) {
    this.tries({ type: 'mission', chapter, team });
    const { fight } = this.game;
    while (this.game.fight) {
      if (fight.player.hp === 0) team.some((_, slot) => this.tries({ type: 'switch', slot }));
      for (const potion of ['strength', 'resilience']) this.tries({ type: 'potion', potion });
      const isHurt = fight.player.hp <= fight.player.stats.hp / 2;
      if (!(isHurt && this.tries({ type: 'potion', potion: 'healing' }))) this.tries({ type: 'attack' });
    }
    this.fights++;
    return fight.player.hp > 0;
  }

  /** The strongest species besides its starter. */
  wishList() {
    const others = speciesByStrength(this.game.world).filter((species) => species !== this.user.monsters[0].species);
    return others.slice(0, TEAM_SIZE - 1);
  }

  /** Trains one monster to level 5 before it buys the next. Returns whether anything was bought. */
  invest() {
    const pupil = this.user.monsters.find(({ level }) => level < 5);
    if (pupil) return this.tries({ type: 'upgrade', monster: pupil });
    const wish = this.wishList()[this.user.monsters.length - 1];
    return wish !== undefined && this.tries({ type: 'buy', goods: wish, quantity: 1 });
  }

  /** Returns whether each of the team has every potion. */
  stockUp() {
    const lack = (potion) => TEAM_SIZE - this.user.items[potion];
    return POTIONS.every((goods) => lack(goods) === 0 || this.tries({ type: 'buy', goods, quantity: lack(goods) }));
  }
}

/** The fights that it takes a starter, alone and with no items, to reach level 5 and then clear the arena. */
export function fightsToArenaWin(starterName, seed) {
  const agent = new Agent(starterName, seed);
  const [monster] = agent.user.monsters;
  while (!agent.arena(monster) || monster.level < 5) agent.tries({ type: 'upgrade', monster });
  return agent.fights;
}

const briefings = new Map();

function briefing({ game }, chapter, team) {
  const key = `${chapter} ${team.map(({ species, level }) => `${species.id}/${level}`)}`;
  if (!briefings.has(key)) briefings.set(key, missionOdds(game.world, chapter, team));
  return briefings.get(key);
}

/** Tries a chapter when the briefing says 50%, or with potions once fully trained; else trains, or earns in the arena. */
export function fightsToEnding(starterName, seed) {
  const agent = new Agent(starterName, seed);
  for (let chapter = 0; chapter !== undefined; chapter = nextChapter(agent.user)) {
    const team = strongestTeam(agent.user);
    const isTrained = team.length === TEAM_SIZE && team.every(({ level }) => level === 5);
    if (isTrained ? agent.stockUp() : briefing(agent, chapter, team) >= 50) agent.mission(chapter, team);
    else if (!agent.invest()) agent.arena(team[0]);
  }
  return agent.fights;
}

/** The last chapter, with potions, by the starter and the two strongest others at level 5, or by the starter as it began. */
export function winsLastFight(starterName, seed, { trained }) {
  const agent = new Agent(starterName, seed);
  Object.assign(agent.user, { oc: 100_000, chaptersWon: 4 });
  while (trained && agent.invest());
  agent.stockUp();
  return agent.mission(4, strongestTeam(agent.user));
}
