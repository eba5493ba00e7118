// The balance of the starter world, from seeded simulations: the figures are the same on every machine.
import { report } from './measure.mjs';
import { fightsToArenaWin, fightsToEnding, STARTERS, winsLastFight } from './rpg-player.mjs';

const SEEDS = Array.from({ length: 200 }, (_, seed) => seed);

/** The median, and the 10th to 90th percentile. */
function spread(values) {
  const at = (share) => values.toSorted((a, b) => a - b)[Math.floor(values.length * share)];
  return `${at(0.5)} (${at(0.1)} to ${at(0.9)})`;
}

function lastFightPercent(starter, trained) {
  return `${Array.from({ length: 1000 }).filter((_, seed) => winsLastFight(starter, seed, { trained })).length / 10}%`;
}

for (const starter of STARTERS) {
  report(
    `${starter}: fights to level 5 and an arena win`,
    spread(SEEDS.map((seed) => fightsToArenaWin(starter, seed))),
  );
  report(`${starter}: fights to the ending`, spread(SEEDS.map((seed) => fightsToEnding(starter, seed))));
  report(`${starter}: last fight won by a trained team`, lastFightPercent(starter, true));
  report(`${starter}: last fight won alone at level 1`, lastFightPercent(starter, false));
}
