// Seeded duels between simulated bots of known strength, scored and stopped by the duel's own code at its defaults.
import { DEFAULT_DUEL_GAMES, DEFAULT_MARGIN_ELO, DuelScore } from '../../dist/src/engine/contest/duel.js';
import { duelPairing } from '../../dist/src/engine/contest/schedule.js';
import { estimateElo, scoreOf } from '../../dist/src/engine/contest/sprt.js';
import { Random } from '../../dist/src/engine/random.js';
import { median, report } from './measure.mjs';

const DUELS = 4000;
const random = new Random(1);

function duel({ elo = 0, draws = 0.1, seatEdge = 0 }) {
  const score = new DuelScore({ games: DEFAULT_DUEL_GAMES, maps: 1, marginElo: DEFAULT_MARGIN_ELO });
  for (let game = 1; !score.end; game++) {
    const pairing = duelPairing(game, 1, 0);
    const wins = scoreOf(elo) + (pairing.bots[0] === 0 ? seatEdge : -seatEdge) - draws / 2;
    const roll = random.fraction();
    const points = [Number(roll < wins), Number(roll >= wins + draws)];
    const seats = pairing.bots.map((bot) => ({ points: points[bot], fault: null }));
    score.add({ result: { ...pairing, seats }, digest: `${game}` });
  }
  const { low, high } = estimateElo(score.pairs);
  return { end: score.end, games: score.games, holdsTruth: low <= elo && elo <= high };
}

for (const [what, bots] of Object.entries({
  'equal, no draws': { draws: 0 },
  'equal, 10% draws': {},
  'equal, 60% draws': { draws: 0.6 },
  'equal, seat 0 scores 80%': { seatEdge: 0.3 },
  '30 Elo stronger': { elo: 30 },
  '50 Elo stronger': { elo: 50 },
  '100 Elo stronger': { elo: 100 },
  '200 Elo stronger': { elo: 200 },
})) {
  const duels = Array.from({ length: DUELS }, () => duel(bots));
  const share = (has) => `${((100 * duels.filter(has).length) / DUELS).toFixed(1)}%`;
  const called = bots.elo
    ? `${share(({ end }) => end === 'first')} found`
    : `${share(({ end }) => end === 'first' || end === 'second')} called different`;
  const rest = `median ${median(duels.map(({ games }) => games))} games, interval right in ${share(({ holdsTruth }) => holdsTruth)}`;
  report(what, `${called}, ${rest}`, bots.elo ? '' : 'at most 5%');
}
