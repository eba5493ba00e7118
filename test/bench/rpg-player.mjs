// A simulated agent, who does what the briefing advises and plays through the engine's actions alone.
import { Random } from '../../dist/src/engine/random.js';
import { act } from '../../dist/src/engine/rpg/actions.js';
import { STAGE_REWARDS } from '../../dist/src/engine/rpg/arena.js';
import { catchPercent } from '../../dist/src/engine/rpg/fight/fight.js';
import { forecastOf, playWell } from '../../dist/src/engine/rpg/fight/look-ahead.js';
import { AutoPlayer, onlyAttack } from '../../dist/src/engine/rpg/fight/play.js';
import { adviceFor, READY_PERCENT } from '../../dist/src/engine/rpg/mission/advice.js';
import { nextFights } from '../../dist/src/engine/rpg/mission/chapters.js';
import { fightMaker } from '../../dist/src/engine/rpg/mission/encounters.js';
import { advisedTeam, goodPlayOdds } from '../../dist/src/engine/rpg/mission/prospects.js';
import { newGame } from '../../dist/src/engine/rpg/state.js';

/** A game that takes more has failed. */
const MAX_FIGHTS = 300;
const BOSS_TRIALS = 100;
const GOOD_CATCH_PERCENT = 80;

class Agent {
  /** Every fight begun counts, won or lost, and so does each arena stage. */
  fights = { story: 0, trail: 0, bounty: 0, arena: 0 };
  moves = 0;

  constructor(world, starter, seed) {
    this.game = newGame(structuredClone(world), new Random(seed));
    this.world = this.game.world;
    this.must({ type: 'register', name: 'Simulated', password: 'sim', starter: this.world.species[starter] });
    this.user = this.game.user;
  }

  get total() {
    return Object.values(this.fights).reduce((sum, count) => sum + count);
  }

  must(action) {
    const outcome = act(this.game, action);
    if (!outcome.ok) throw new Error(`${action.type} was refused: ${outcome.reason}`);
  }

  arena(monster) {
    this.must({ type: 'arena', monster });
    const { tally } = this.game.fight;
    while (this.game.fight) if (!act(this.game, { type: 'play-out' }).ok) this.must({ type: 'attack' });
    this.fights.arena += Math.min(tally.stagesWon + 1, STAGE_REWARDS.length);
  }

  /** Weakens the monster without knocking it out, then throws. */
  catchingMove(fight) {
    if (fight.player.hp === 0 || this.user.items.monster_ball === 0) return playWell(fight);
    if (fight.intent === 'heavy') return { type: 'guard' };
    const mayKnockOut = forecastOf(fight, { type: 'attack' }).dealt[1] >= fight.enemy.hp;
    return { type: mayKnockOut || catchPercent(fight) >= GOOD_CATCH_PERCENT ? 'throw' : 'attack' };
  }

  fight(target, strategy = playWell) {
    this.must({ type: 'mission', target, team: advisedTeam(this.world, this.user, target) });
    for (; this.game.fight; this.moves++) this.must(strategy(this.game.fight));
    this.fights[target.kind]++;
  }

  run(errand) {
    if (errand.type === 'catch') this.fight(errand.target, (fight) => this.catchingMove(fight));
    else if (errand.type === 'earn') this.fight(errand.target);
    else if (errand.type === 'arena') this.arena(errand.monster);
    else this.must(errand);
  }

  /** How often the advised team wins, with other dice than those that the briefing judged it by. */
  measure(target) {
    const begin = fightMaker(this.world, this.user, target, advisedTeam(this.world, this.user, target));
    const player = new AutoPlayer(new Random(this.game.random.state + 1));
    const percent = (strategy) =>
      (100 / BOSS_TRIALS) *
      Array.from({ length: BOSS_TRIALS }).filter(() => player.finish(begin(player.random), strategy) === 'won').length;
    return { attacking: percent(onlyAttack), playedWell: percent(playWell) };
  }
}

/** One game from a new agent to the ending. At each choice of ways it tosses a coin. `starter` is an index. */
export function playStory(world, starter, seed) {
  const agent = new Agent(world, starter, seed);
  const coin = new Random(seed);
  const bosses = [];
  while (nextFights(agent.user).length > 0 && agent.total < MAX_FIGHTS) {
    const target = coin.pick(nextFights(agent.user));
    let plan;
    while (agent.total < MAX_FIGHTS && goodPlayOdds(agent.world, agent.user, target) < READY_PERCENT) {
      const advice = adviceFor(agent.world, agent.user, target, plan);
      if (!advice) break;
      plan = advice.step;
      agent.run(advice.errand);
    }
    if (target.part === 'boss') bosses[target.chapter] ??= agent.measure(target);
    agent.fight(target);
  }
  const { total, fights, moves, user } = agent;
  return { isFinished: nextFights(user).length === 0, total, fights, moves, bosses, user };
}
