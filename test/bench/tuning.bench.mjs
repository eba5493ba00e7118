// `tune` against SPSA, on simulated bots with a known best setting. `tune` spends a fifth of its games on its test, and
// SPSA none. The figures are the share of the possible gain that was recovered, averaged over seeded runs.
import { startFormat } from '../../dist/src/engine/contest/formats/index.js';
import { tuningRequest } from '../../dist/src/engine/contest/formats/tuning.js';
import { scoreOf } from '../../dist/src/engine/contest/sprt.js';
import { Random } from '../../dist/src/engine/random.js';
import { fieldFor, playTuning, simulatedBot } from '../support/simulated-bots.mjs';
import { report } from './measure.mjs';

const GAMES = 2000;

function tune(bot, seed, opponents, games = GAMES) {
  const field = fieldFor(seed, opponents);
  const format = startFormat(tuningRequest('bot', bot.parameters, games).rulesFor(field), field);
  // The harder case: its moves do not give away which parameters it ignores.
  playTuning(format, { ...bot, varies: true }, new Random(seed));
  return format.record;
}

/** As fishtest runs it, by pairs of games. The usual constants are a twentieth of the range, and 0.002. */
function spsa(bot, seed, cEnd = 0.05, rEnd = 0.002) {
  const [random, pairs] = [new Random(seed), GAMES / 2];
  const clip = (value) => Math.min(1, Math.max(0, value));
  let setting = bot.parameters.map(({ start }) => start);
  for (let pair = 1; pair <= pairs; pair++) {
    const c = cEnd * (pairs / pair) ** 0.101;
    const a = rEnd * cEnd ** 2 * ((1.1 * pairs) / (0.1 * pairs + pair)) ** 0.602;
    const flips = setting.map(() => random.pick([-1, 1]));
    const [plus, minus] = [1, -1].map((side) =>
      bot.eloOf(setting.map((value, at) => clip(value + side * c * flips[at]))),
    );
    const lead = [0, 1].reduce((sum) => sum + (random.fraction() < scoreOf(plus - minus) ? 1 : -1), 0);
    setting = setting.map((value, at) => clip(value + (a / c) * lead * flips[at]));
  }
  return setting;
}

const percent = (share) => `${Math.round(100 * share)}%`;
const average = (values) => values.reduce((sum, value) => sum + value) / values.length;
const botsLike = (kind, runs) => Array.from({ length: runs }, (_, seed) => simulatedBot(new Random(seed + 1), kind));
const OTHER_CONSTANTS = [0.05, 0.1, 0.2].flatMap((cEnd) => [0.002, 0.008, 0.03].map((rEnd) => [cEnd, rEnd]));

for (const [kind, runs, opponents = 0] of [
  [{ count: 1, useful: 1, gain: 100 }, 30],
  [{ count: 3, useful: 3, gain: 150 }, 40],
  [{ count: 3, useful: 2, gain: 100 }, 40],
  [{ count: 3, useful: 2, gain: 50 }, 30],
  [{ count: 3, useful: 3, gain: 150 }, 30, 1],
  [{ count: 6, useful: 4, gain: 150 }, 15],
  [{ count: 10, useful: 6, gain: 200 }, 10],
]) {
  const bots = botsLike(kind, runs);
  const recovered = (settingOf) => average(bots.map((bot, seed) => 1 + bot.eloOf(settingOf(bot, seed)) / kind.gain));
  const records = bots.map((bot, seed) => tune(bot, seed, opponents));
  const hindsight = Math.max(
    ...OTHER_CONSTANTS.map((constants) => recovered((bot, seed) => spsa(bot, seed, ...constants))),
  );
  const others = `; SPSA ${percent(recovered(spsa))}, or ${percent(hindsight)} with the best of 9 constants`;
  report(
    `${kind.useful} of ${kind.count} matter, ${kind.gain} Elo to gain${opponents ? ', with --against' : ''}`,
    `${percent(recovered((_, seed) => records[seed].best))}, shown in ${percent(average(records.map(({ isImproved }) => Number(isImproved))))}${opponents ? '' : others}`,
    kind.count === 3 ? 'at least 80%' : '',
  );
}

// Shorter runs, so that there can be enough of them to count a rare event.
for (const [what, kind] of Object.entries({
  'nothing matters': { count: 2, useful: 0, gain: 0 },
  'the start is the best': { count: 2, useful: 2, gain: -100 },
})) {
  const claims = botsLike(kind, 300).map((bot, seed) => Number(tune(bot, seed, 0, 400).isImproved));
  report(`${what}: a gain is claimed, in 400 games`, `${(100 * average(claims)).toFixed(1)}%`, 'at most 5%');
}
