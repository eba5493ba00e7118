import { GENERATED } from '../bomber/generate.js';
import { plural } from '../text.js';
import type { DuelScore } from './duel.js';
import { type EloEstimate, ERROR_RATE, estimateElo } from './sprt.js';

function signed(elo: number): string {
  return `${Math.round(elo) < 0 ? '-' : '+'}${Number.isFinite(elo) ? Math.abs(Math.round(elo)) : 'inf'}`;
}

export function formatRecord({ wins, losses, draws }: DuelScore): string {
  return `${plural(wins, 'win')}, ${plural(losses, 'loss', 'losses')}, ${plural(draws, 'draw')}`;
}

export function formatElo({ elo, low, high }: EloEstimate): string {
  return `Elo ${signed(elo)} (${100 - 100 * ERROR_RATE}% interval ${signed(low)} to ${signed(high)})`;
}

export function strongerOf({ end }: DuelScore, names: readonly string[]): string | null {
  return end === 'first' ? names[0] : end === 'second' ? names[1] : null;
}

function formatVerdict(score: DuelScore, names: readonly string[]): string {
  switch (score.end) {
    case undefined:
      return 'The duel is not finished.';
    case 'even':
      return `Neither is stronger by as much as ${score.rules.marginElo} Elo.`;
    case 'repeats':
      return `The games do not tell: they only repeat each other. Try --maps ${GENERATED}.`;
    case 'faults':
      return 'The games do not tell: both bots crashed or timed out in every one. "blastdeck check BOT" says more.';
    case 'limit':
      return 'The games do not tell which is stronger. More --games might.';
    default:
      return `${strongerOf(score, names)} is stronger.`;
  }
}

/** The score, the Elo, the faults and, last, the verdict. `names` are those of the two bots, then of the field. */
export function describeDuel(
  score: DuelScore,
  names: readonly string[],
  seed: number,
  { quotesFaults = true }: { quotesFaults?: boolean } = {},
): string[] {
  const [first, second, ...field] = names;
  const crowd = field.length > 0 ? `, each among ${field.join(', ')}` : '';
  const count = field.length > 0 ? `${plural(score.games / 2, 'pair')} of games` : plural(score.games, 'game');
  const faults = score.faults.flatMap((own, bot) =>
    own.count > 0
      ? `${names[bot]} had a fault in ${plural(own.count, 'game')}${quotesFaults ? `; the first on ${own.first}` : ''}`
      : [],
  );
  const hasEvidence = score.end !== 'repeats' && score.end !== 'faults';
  return [
    `${first} against ${second}${crowd}: ${formatRecord(score)} in ${count}, seed ${seed}`,
    ...(hasEvidence ? [formatElo(estimateElo(score.pairs))] : []),
    ...faults,
    ...(score.repeatedPairs > 0
      ? [`It counts ${plural(score.repeatedPairs, 'pair')} that repeated an earlier one move for move.`]
      : []),
    formatVerdict(score, names),
  ];
}
