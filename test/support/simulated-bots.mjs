// Bots whose strength in Elo is a known function of their parameters, each of which runs from 0 to 1.

/** Each takes a parameter's value and its best one, and gives the share of its worth that is lost. */
const SHAPES = {
  bowl: (value, best) => ((value - best) / 0.35) ** 2,
  // Flat far from the best value.
  peak: (value, best) => 1.2 * (1 - Math.exp(-(((value - best) / 0.25) ** 2))),
  // What counts is the ratio to the best value, as with most weights.
  ratio: (value, best) => Math.min(4, Math.log((value + 0.03) / (best + 0.03)) ** 2),
  // Ever better, up to an edge.
  cliff: (value, best) => (value <= best ? (best - value) / 0.35 : Math.min(2, (value - best) / 0.1)),
};
export const SHAPE_NAMES = Object.keys(SHAPES);

/**
 * `useful` of the `count` parameters matter, and their starting values lose `gain` Elo in all. The best value of each
 * but the first moves with the one before it.
 */
export function simulatedBot(random, { count, useful, gain, shape }) {
  const axes = Array.from({ length: count }, (_, at) => {
    const best = 0.15 + 0.7 * random.fraction();
    const distance = 0.2 + 0.25 * random.fraction();
    const start = Math.round(100 * (best > 0.5 ? best - distance : best + distance)) / 100;
    const [worth, link] = [at < useful ? 0.5 + random.fraction() : 0, at > 0 ? 0.6 * (random.fraction() - 0.5) : 0];
    return { best, start, worth, link, lost: SHAPES[shape ?? random.pick(SHAPE_NAMES)] };
  });
  const lostBy = (setting) =>
    axes.reduce((sum, { best, worth, link, lost }, at) => {
      const moved = best + (at > 0 ? link * (setting[at - 1] - axes[at - 1].best) : 0);
      return sum + worth * lost(setting[at], Math.max(0, moved));
    }, 0);
  const scale = useful > 0 ? Math.abs(gain) / lostBy(axes.map(({ start }) => start)) : 0;
  return {
    parameters: axes.map(({ start, best }, at) => ({
      name: `P${at}`,
      start: gain < 0 ? best : start,
      low: 0,
      high: 1,
      isWhole: false,
    })),
    /** 0 at the best setting. */
    eloOf: (setting) => -scale * lostBy(setting),
  };
}

/**
 * Plays a tuning run to its end, or to `until` games, between simulated bots. `bot` has `eloOf(setting)`, and may have
 * `crashes(setting)`, and `varies` if it never plays a game twice. An opponent is as strong as the starting values.
 */
export function playTuning(format, bot, random, { until = Infinity, results = [] } = {}) {
  const start = bot.parameters.map((parameter) => parameter.start);
  while (!format.isOver && results.length < until) {
    const pairing = format.games[results.length];
    const settings = pairing.variables.map((own, seat) =>
      pairing.bots[seat] < 2 ? bot.parameters.map(({ name }) => Number(own[name])) : start,
    );
    const [first, second] = settings.map(bot.eloOf);
    const winner = random.fraction() < 1 / (1 + 10 ** ((second - first) / 400)) ? 0 : 1;
    const seats = settings.map((setting, seat) => ({
      points: Number(seat === winner),
      fault: bot.crashes?.(setting) ? { kind: 'exit', detail: 'turn 0: crashed' } : null,
    }));
    results.push({
      ...pairing,
      turns: 1,
      seats,
      digest: bot.varies ? `${pairing.game}` : `${pairing.seed} ${first} ${second}`,
    });
    format.add(results.at(-1));
  }
  return results;
}

export function fieldFor(seed, opponents = 0) {
  const bots = Array.from({ length: 2 + opponents }, (_, bot) => ({ name: `bot${bot}`, replaced: false }));
  return { seed, players: 2, maps: 1, generatedMaps: [0], bots };
}
