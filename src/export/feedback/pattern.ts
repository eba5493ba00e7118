import type { BotReport, OwnGame } from '../../engine/contest/report/report.js';
import type { DeathCause } from '../../engine/contest/report/summary.js';
import { plural } from '../../engine/text.js';

export type Trouble = 'timeout' | 'exit' | DeathCause | 'noPoints' | 'points';

/** What went wrong in the same way in several games, whatever their results. */
export interface Pattern {
  readonly trouble: Trouble;
  /** The most typical first. */
  readonly games: readonly OwnGame[];
  readonly sentence: string;
}

const WORDS: Readonly<Record<Trouble, string>> = {
  timeout: 'gave no move in time',
  exit: 'stopped running',
  ownBomb: 'was killed by its own bomb',
  otherBomb: "was killed by another's bomb",
  flare: 'walked into a flare',
  noPoints: 'scored no points',
  points: 'stayed alive but scored too little',
};

/** A fault is a bug, and is told before a more common weakness. */
const FAULT_WEIGHT = 4;

function troubleIn({ result, seat, own, outcome }: OwnGame): Trouble | undefined {
  const { fault, points } = result.seats[seat];
  // A busy machine may have caused a timeout that is in doubt.
  if (fault) return fault.isInDoubt ? undefined : fault.kind;
  if (own?.death) return own.death.endedAhead ? undefined : own.death.cause;
  if (own && points === 0 && outcome !== 'win') return 'noPoints';
  return outcome === 'points' ? 'points' : undefined;
}

function turnOf({ own }: OwnGame): number | undefined {
  return own?.faultTurn ?? own?.death?.turn;
}

function groupsBy<Key>(games: readonly OwnGame[], keyOf: (game: OwnGame) => Key | undefined): [Key, OwnGame[]][] {
  const groups = new Map<Key, OwnGame[]>();
  for (const game of games) {
    const key = keyOf(game);
    if (key !== undefined && !groups.get(key)?.push(game)) groups.set(key, [game]);
  }
  return [...groups];
}

function describe(trouble: Trouble, games: readonly OwnGame[], all: number, turns: [number, OwnGame[]][]): string {
  const [[usual, onUsual] = [0, []]] = turns;
  const numbers = turns.map(([turn]) => turn);
  const share = games.length < all || all === 1 ? `${games.length} of ${plural(all, 'game')}` : `all ${all} games`;
  const when = (): string => {
    if (onUsual.length === games.length) return `, ${games.length > 1 ? 'always ' : ''}on turn ${usual}`;
    if (2 * onUsual.length > games.length || turns.length === 1)
      return `, ${plural(onUsual.length, 'time')} on turn ${usual}`;
    return `, between turns ${Math.min(...numbers)} and ${Math.max(...numbers)}`;
  };
  const results = groupsBy(games, ({ outcome }) => (outcome === 'win' ? 'won' : outcome === 'draw' ? 'drew' : 'lost'));
  const counts = results.map(([result, some]) => `${result} ${some.length}`).sort();
  const ending = results.some(([result]) => result !== 'lost')
    ? ` Of these it ${new Intl.ListFormat('en').format(counts)}.`
    : '';
  return `Your bot ${WORDS[trouble]} in ${share}${turns.length > 0 ? when() : ''}.${ending}`;
}

/** The trouble that cost a bot most wins. */
export function mainPattern(report: BotReport): Pattern | undefined {
  const cost = ([, games]: [Trouble, OwnGame[]]): number =>
    games.reduce((sum, { outcome }) => sum + (outcome === 'fault' ? FAULT_WEIGHT : Number(outcome !== 'win')), 0);
  const [worst] = groupsBy(report.games, troubleIn).sort((a, b) => cost(b) - cost(a));
  if (!worst || cost(worst) === 0) return undefined;
  const [trouble, games] = worst;
  const turns = groupsBy(games, turnOf).sort(([, a], [, b]) => b.length - a.length);
  const typicality = (game: OwnGame): number =>
    4 * Number(Boolean(game.own)) + 2 * Number(game.outcome !== 'win') + Number(turnOf(game) === turns[0]?.[0]);
  return {
    trouble,
    games: games.toSorted((a, b) => typicality(b) - typicality(a)),
    sentence: describe(trouble, games, report.games.length, turns),
  };
}
