// Simulated expeditions. A style is a way to fight and a way to pick.
import { deriveSeed, Random } from '../../dist/src/engine/random.js';
import { draftOffers, prizesOf, withPrize } from '../../dist/src/engine/rpg/expedition/offers.js';
import { diceFor, FIGHTS_A_RUN, isOver, newRun, recruitFighter } from '../../dist/src/engine/rpg/expedition/run.js';
import { advisedLead, afterWin, healthOf, runFight, waysOf } from '../../dist/src/engine/rpg/expedition/ways.js';
import { playWell } from '../../dist/src/engine/rpg/fight/look-ahead.js';
import { AutoPlayer, onlyAttack } from '../../dist/src/engine/rpg/fight/play.js';
import { advantageOf } from '../../dist/src/engine/rpg/fight/roles.js';
import { strengthOf } from '../../dist/src/engine/rpg/stats.js';

const teamOf = (world, run) => run.team.map((recruit) => recruitFighter(world, recruit));
const sum = (values) => values.reduce((total, value) => total + value, 0);
const bestOf = (options, valueIn) => {
  const values = options.map(valueIn);
  return options[values.indexOf(Math.max(...values))];
};

/** A charm counts as this many times the strength, whichever it is. */
const CHARM_WORTH = 1.2;
const ROLE_WORTH = 1.15;
/** The bold way is taken while the team has this share of its enemies' strength. Good play makes up the rest. */
const BOLD_MARGIN = 0.7;

/** Rules of thumb that read only the screen: strength, a monster of each role, and HP, which counts for more when it is low. */
function worthOf(world, run) {
  const team = teamOf(world, run);
  const roles = new Set(team.map(({ role }) => role)).size;
  const [full, now] = [({ stats }) => stats, ({ stats, hp }) => ({ ...stats, hp })].map((statsIn) =>
    sum(team.map((fighter) => strengthOf(statsIn(fighter)))),
  );
  const healthWeight = run.fightsWon === FIGHTS_A_RUN - 1 ? 1 : Math.min(1, 1.15 - now / full);
  return full * (now / full) ** healthWeight * ROLE_WORTH ** roles * CHARM_WORTH ** run.charms.length;
}

/** The team's strength over the enemies', each of them met by its best answer. */
function marginOf(world, run, { enemies }) {
  const standing = teamOf(world, run).filter(({ hp }) => hp > 0);
  const edgeOver = (enemy) => Math.max(...standing.map(({ role }) => advantageOf(role, enemy.role)));
  const ours = sum(standing.map(({ stats, hp }) => strengthOf({ ...stats, hp }))) * CHARM_WORTH ** run.charms.length;
  return ours / sum(enemies.map((enemy) => strengthOf(enemy.stats) / edgeOver(enemy)));
}

const soundPicks = {
  run: (world, runs) => bestOf(runs, (run) => worthOf(world, run)),
  way: (world, run, ways) =>
    bestOf(ways, (way) =>
      way.way === 'bold' && marginOf(world, run, way) > BOLD_MARGIN ? 99 : marginOf(world, run, way),
    ),
};
const randomPicks = {
  run: (_world, runs, random) => random.pick(runs),
  way: (_world, _run, ways, random) => random.pick(ways),
};

export const STYLES = {
  sound: { strategy: playWell, picks: soundPicks },
  random: { strategy: playWell, picks: randomPicks },
  attacking: { strategy: onlyAttack, picks: soundPicks },
};

/** For each reward on offer, the run that has taken it. A new monster replaces the one that `picks` chooses. */
function optionsOf(world, run, picks, random) {
  return prizesOf(world, run).map((prize) => {
    const slots = prize.type === 'monster' ? [0, 1, 2] : [0];
    const runs = slots.map((slot) => ({ ...withPrize(world, run, prize, slot), state: 'way' }));
    return { name: prize.charm ?? prize.type, run: picks.run(world, runs, random) };
  });
}

function playOn(world, start, { strategy, picks }, onOffer) {
  const random = new Random(start.seed);
  let run = start;
  while (!isOver(run)) {
    if (run.team.length < 3) {
      const runs = draftOffers(world, run).map((recruit) => ({ ...run, team: [...run.team, recruit] }));
      run = picks.run(world, runs, random);
    } else if (run.state === 'reward') {
      const options = optionsOf(world, run, picks, random);
      onOffer?.(options);
      run = picks.run(
        world,
        options.map((option) => option.run),
        random,
      );
    } else {
      const way = picks.way(world, run, waysOf(world, run), random);
      const fight = runFight(world, run, way, advisedLead(world, run, way));
      const ending = new AutoPlayer(diceFor(run, 'rolls')).finish(fight, strategy);
      run = ending === 'won' ? afterWin(world, run, fight) : { ...run, state: 'lost' };
    }
  }
  return run;
}

export function playRun(world, seed, style, onOffer) {
  return playOn(world, newRun(seed), style, onOffer);
}

/** The reward after which sound play gets furthest, over futures that the seed does not give away. */
export function bestReward(world, options, futures) {
  const reach = ({ run }) =>
    sum(
      Array.from({ length: futures }, (_, future) => {
        const end = playOn(world, { ...run, seed: deriveSeed(run.seed, run.fightsWon, future) }, STYLES.sound);
        return end.fightsWon + (end.state === 'won' ? 2 + healthOf(teamOf(world, end)) : 0);
      }),
    );
  return bestOf(options, reach).name;
}
