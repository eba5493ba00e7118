/** Results for a schedule between bots of known strengths. Gumbel noise makes each pair's odds Bradley-Terry's. */
export function simulate(schedule, strengths, random) {
  return schedule.map((pairing) => ({
    ...pairing,
    turns: 1,
    seats: pairing.bots.map((bot) => ({
      points: Math.round(1e6 * (100 + strengths[bot] - Math.log(-Math.log(random.fraction() || 0.5)))),
      fault: null,
    })),
  }));
}

/** Normally distributed, around a mean of exactly 0. */
export function drawStrengths(count, spread, random) {
  const normal = () => Math.sqrt(-2 * Math.log(1 - random.fraction())) * Math.cos(2 * Math.PI * random.fraction());
  const strengths = Array.from({ length: count }, () => spread * normal());
  const mean = strengths.reduce((sum, strength) => sum + strength) / count;
  return strengths.map((strength) => strength - mean);
}
