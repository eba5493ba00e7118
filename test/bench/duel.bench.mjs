// Seeded duels between simulated bots of known strength, scored and stopped by the duel's own code at its defaults.
import { DEFAULT_DUEL_GAMES, DEFAULT_MARGIN_ELO, DuelScore } from '../../dist/src/engine/contest/duel.js';
import { duelPairing } from '../../dist/src/engine/contest/schedule.js';
import { estimateElo, scoreOf } from '../../dist/src/engine/contest/sprt.js';
import { Random } from '../../dist/src/engine/random.js';
import { median, report } from './measure.mjs';

const DUELS = 1000;
const random = new Random(1);

/** `repeats` are the outcomes, from the first bot's side, whose moves are the same each time. */
function headToHead({ elo = 0, draws = 0.1, seatEdge = 0, repeats = [], isSeeded = false }) {
  let roll = 0;
  const play = ({ game, bots }) => {
    const wins = scoreOf(elo) + (bots[0] === 0 ? seatEdge : -seatEdge) - draws / 2;
    if (!isSeeded || game % 2 === 1) roll = random.fraction();
    const outcome = roll < wins ? 'win' : roll < wins + draws ? 'draw' : 'loss';
    const points = [Number(outcome === 'win'), Number(outcome === 'loss')];
    return { points: bots.map((bot) => points[bot]), digest: repeats.includes(outcome) ? outcome : `${game}` };
  };
  return { size: { bots: 2, players: 2, maps: 1 }, elo, play };
}

/**
 * Bots that repeat themselves, on generated maps. A swapped game on the same map is the mirror of the first as often
 * as it was between two real bots: in 43 of 59 pairs.
 */
function repeating({ elo = 0, unsharedMaps }) {
  const fresh = headToHead({ elo });
  let last;
  const play = (pairing) => {
    const isMirror = last?.seed === pairing.seed && random.fraction() < 43 / 59;
    const result = isMirror ? { points: last.points.toReversed(), digest: `${pairing.game}` } : fresh.play(pairing);
    last = { ...result, seed: pairing.seed };
    return result;
  };
  return { ...fresh, play, unsharedMaps };
}

/** Each scores its skill, its seat's worth and its luck. `risk` widens the first bot's luck, and `step` coarsens the points. */
function inField({ field = 3, lead = 0, risk = 1, seatEdge = 0, step = 10 }) {
  const play = ({ game, bots }) => {
    const skills = bots.map((bot, seat) => (bot < 2 ? lead * (1 - bot) : 0) + (seat === 0 ? seatEdge : 0));
    const opposition = bots.map((bot) => (bot < 2 ? 0 : (60 * (bot - 2 - (field - 1) / 2)) / field));
    const points = bots.map(
      (bot, seat) => 1000 + skills[seat] + opposition[seat] + 50 * random.bellCurve() * (bot === 0 ? risk : 1),
    );
    return { points: points.map((value) => step * Math.round(value / step)), digest: `${game}` };
  };
  return { size: { bots: field + 2, players: 4, maps: 1 }, elo: lead === 0 ? 0 : undefined, play };
}

function duel({ size, elo, play, unsharedMaps }, seed) {
  const rules = { games: DEFAULT_DUEL_GAMES, maps: 1, marginElo: DEFAULT_MARGIN_ELO, hasField: size.bots > 2 };
  const score = new DuelScore(rules);
  for (let game = 1; !score.end; game++) {
    const pairing = duelPairing(game, size, seed, unsharedMaps);
    const { points, digest } = play(pairing);
    score.add({ game, map: 0, bots: pairing.bots, digest, seats: points.map((own) => ({ points: own, fault: null })) });
  }
  const { low, high } = estimateElo(score.pairs);
  return { end: score.end, games: score.games, holdsTruth: low <= elo && elo <= high };
}

for (const [what, bots] of Object.entries({
  'equal, no draws': headToHead({ draws: 0 }),
  'equal, 10% draws': headToHead({}),
  'equal, 60% draws': headToHead({ draws: 0.6 }),
  'equal, seat 0 scores 80%': headToHead({ seatEdge: 0.3 }),
  'equal, its wins repeat': headToHead({ repeats: ['win'], isSeeded: true }),
  'equal, all its games repeat': headToHead({ repeats: ['win', 'draw', 'loss'], isSeeded: true }),
  '30 Elo stronger': headToHead({ elo: 30 }),
  '50 Elo stronger': headToHead({ elo: 50 }),
  '100 Elo stronger': headToHead({ elo: 100 }),
  '200 Elo stronger': headToHead({ elo: 200 }),
  '108 Elo stronger, its wins repeat': headToHead({ elo: 108, draws: 0, repeats: ['win'], isSeeded: true }),
  'field of 3: equal': inField({}),
  'field of 8: equal, seat 0 worth 100 points': inField({ field: 8, seatEdge: 100 }),
  'field of 3: equal, many shared places': inField({ step: 100 }),
  'field of 3: equal, twice the spread': inField({ risk: 2 }),
  'field of 3: 20 points stronger': inField({ lead: 20 }),
})) {
  const duels = Array.from({ length: DUELS }, (_, seed) => duel(bots, seed));
  const share = (has) => `${((100 * duels.filter(has).length) / DUELS).toFixed(1)}%`;
  const [first, second] = ['first', 'second'].map((verdict) => share(({ end }) => end === verdict));
  const figures = [
    bots.elo === 0
      ? `${share(({ end }) => end === 'first' || end === 'second')} called different`
      : `${first} found, ${second} reversed`,
    `median ${median(duels.map(({ games }) => games))} games`,
    ...(bots.elo === undefined ? [] : [`interval right in ${share(({ holdsTruth }) => holdsTruth)}`]),
  ];
  report(what, figures.join(', '), bots.elo === 0 ? 'at most 5%' : '');
}

for (const elo of [0, 50, 100, 200]) {
  const [shared, own] = [[], [0]].map((unsharedMaps) => {
    const duels = Array.from({ length: DUELS }, (_, seed) => duel(repeating({ elo, unsharedMaps }), seed));
    const different = duels.filter(({ end }) => end === 'first' || end === 'second').length;
    return {
      games: duels.reduce((sum, { games }) => sum + games, 0) / DUELS,
      different: `${((100 * different) / DUELS).toFixed(1)}%`,
    };
  });
  const saved = `${Math.round(own.games)} games, not ${Math.round(shared.games)}: ${Math.round(100 * (1 - own.games / shared.games))}% fewer`;
  const what = `without mirror games, ${elo === 0 ? 'equal' : `${elo} Elo stronger`}`;
  if (elo === 0) report(what, `${own.different} called different, not ${shared.different}`, 'no more');
  else report(what, saved, 'at least 25%');
}
