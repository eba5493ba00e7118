import { type Command, Option } from 'commander';
import { GENERATED } from '../engine/bomber/generate.js';
import { DEFAULT_DUEL_GAMES, DEFAULT_MARGIN_ELO } from '../engine/contest/duel.js';
import { ERROR_RATE, estimateElo } from '../engine/contest/sprt.js';
import { plural } from '../engine/text.js';
import { type Duel, playDuel } from '../referee/contest/duel.js';
import { freshSeed } from '../referee/seed.js';
import { onShutdown } from '../referee/shutdown.js';
import { gamesOption, jobsOption, mapsOption } from './contest-options.js';
import {
  addExamples,
  jsonOption,
  sandboxOption,
  seedOption,
  timeoutOption,
  turnsOption,
  wholeNumber,
} from './options.js';
import { printJson, printLines, printNote } from './output.js';
import { Progress } from './progress.js';

const MAX_MARGIN_ELO = 400;

interface Options {
  maps: string[];
  games: number;
  margin: number;
  timeout: number;
  turns: number;
  seed?: number;
  jobs?: number;
  sandbox?: boolean;
  json?: boolean;
}

function strongerOf({ names, score }: Duel): string | null {
  return score.end === 'first' ? names[0] : score.end === 'second' ? names[1] : null;
}

function signed(elo: number): string {
  return `${Math.round(elo) < 0 ? '-' : '+'}${Number.isFinite(elo) ? Math.abs(Math.round(elo)) : 'inf'}`;
}

function recordOf({ score }: Duel): string {
  return `${plural(score.wins, 'win')}, ${plural(score.losses, 'loss', 'losses')}, ${plural(score.draws, 'draw')}`;
}

function eloOf({ score }: Duel): string {
  const { elo, low, high } = estimateElo(score.pairs);
  return `Elo ${signed(elo)} (${100 - 100 * ERROR_RATE}% interval ${signed(low)} to ${signed(high)})`;
}

function verdictOf(duel: Duel, margin: number): string {
  const { end } = duel.score;
  if (end === 'even') return `Neither is stronger by as much as ${margin} Elo.`;
  if (end === 'repeats') return `The games do not tell: they only repeat each other. Try --maps ${GENERATED}.`;
  return end === 'limit'
    ? 'The games do not tell which is stronger. More --games might.'
    : `${strongerOf(duel)} is stronger.`;
}

function printDuel(duel: Duel, seed: number, margin: number): void {
  const { names, score } = duel;
  const faults = score.faults.flatMap(({ count, first }, bot) =>
    count > 0 ? `${names[bot]} had a fault in ${plural(count, 'game')}; the first on ${first}` : [],
  );
  printLines([
    `${names[0]} against ${names[1]}: ${recordOf(duel)} in ${plural(score.games, 'game')}, seed ${seed}`,
    eloOf(duel),
    ...faults,
    ...(score.repeatedPairs > 0
      ? [`Not counted as evidence: ${plural(score.repeatedPairs, 'pair')} that repeated an earlier one move for move.`]
      : []),
    verdictOf(duel, margin),
  ]);
}

function printDuelJson(duel: Duel, seed: number): void {
  const { games, wins, losses, draws, end, pairs, repeatedPairs, faults } = duel.score;
  // JSON has no infinity: what the games set no bound to is null.
  const [elo, low, high] = Object.values(estimateElo(pairs)).map((value) => Math.round(value * 10) / 10);
  printJson({
    ...{ games, wins, losses, draws, stronger: strongerOf(duel), names: duel.names, elo, eloInterval: [low, high] },
    ...{ end, pairs, repeatedPairs, faults: faults.map(({ count }) => count), seed },
    warnings: duel.warning ? [duel.warning] : [],
  });
}

async function run(first: string, second: string, options: Options): Promise<void> {
  const { maps, games, jobs, margin, seed = freshSeed(), sandbox = false } = options;
  const limits = { timeoutMs: options.timeout, turnLimit: options.turns };
  const progress = new Progress();
  const keepLine = onShutdown(() => process.stderr.isTTY && printNote(''));
  const duel = await playDuel(
    { bots: [first, second], maps, games, jobs, marginElo: margin, seed, sandbox, ...limits },
    (soFar) => progress.show(`${recordOf(soFar)}; ${eloOf(soFar)}`),
  ).finally(() => {
    keepLine();
    progress.clear();
  });
  if (options.json) printDuelJson(duel, seed);
  else printDuel(duel, seed, margin);
  if (duel.warning) printNote(`Warning: ${duel.warning}`);
}

export function define(command: Command): void {
  command
    .summary('tell which of two bots is stronger')
    .description(
      'Plays pairs of games with the seats swapped, until a sequential test decides. Wins and Elo are those of the first bot. ' +
        'A bot is as for match, or a folder that holds one.',
    )
    .argument('<bot>')
    .argument('<rival>')
    .addOption(mapsOption(GENERATED))
    .addOption(gamesOption('the most games to play', 2).default(DEFAULT_DUEL_GAMES))
    .addOption(
      new Option('--margin <elo>', 'also stop once any difference is shown to be under this')
        .argParser(wholeNumber(0, MAX_MARGIN_ELO))
        .default(DEFAULT_MARGIN_ELO),
    )
    .addOption(jobsOption())
    .addOption(sandboxOption())
    .addOption(seedOption())
    .addOption(timeoutOption())
    .addOption(turnsOption())
    .addOption(jsonOption())
    .action(run);
  addExamples(command, 'blastdeck duel greedy random', 'blastdeck duel new=v2/MyBot.py old=v1/MyBot.py --games 400');
}
