// A simulated agent in the starter world, who plays through the engine's actions alone.
import { Random } from '../../dist/src/engine/random.js';
import { startersOf } from '../../dist/src/engine/rpg/accounts.js';
import { act } from '../../dist/src/engine/rpg/actions.js';
import { newGame } from '../../dist/src/engine/rpg/state.js';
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
}

/** The fights that it takes a starter, alone and with no items, to reach level 5 and then clear the arena. */
export function fightsToArenaWin(starterName, seed) {
  const agent = new Agent(starterName, seed);
  const [monster] = agent.user.monsters;
  while (!agent.arena(monster) || monster.level < 5) agent.tries({ type: 'upgrade', monster });
  return agent.fights;
}
