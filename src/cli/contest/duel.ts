import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { type Command, Option } from 'commander';
import type { Contest } from '../../contest/contest.js';
import type { ContestPlan } from '../../contest/plan.js';
import { GENERATED } from '../../engine/bomber/generate.js';
import { DEFAULT_DUEL_GAMES, DEFAULT_MARGIN_ELO, type DuelScore, MAX_MARGIN_ELO } from '../../engine/contest/duel.js';
import { formatElo, formatRecord, strongerOf } from '../../engine/contest/duel-wording.js';
import { duelRequest, duelScoreOf } from '../../engine/contest/formats/duel.js';
import { estimateElo } from '../../engine/contest/sprt.js';
import { plural } from '../../engine/text.js';
import { surviveHangUp } from '../../referee/shutdown.js';
import { causeOf, makePrivateFolder } from '../../repository/files.js';
import { pruneDuels } from '../../repository/tournaments/automatic-duels.js';
import { botNames } from '../../repository/tournaments/manifest.js';
import { automaticFolder } from '../../repository/tournaments/recent.js';
import { reportHint } from '../inspect/inspect-contest.js';
import { addExamples, wholeNumber } from '../options.js';
import { printJson, printLines, printNote } from '../output/output.js';
import { Progress } from '../output/progress.js';
import {
  addSharedOptions,
  botsOption,
  gamesOption,
  jobsOption,
  mapsOption,
  playersOption,
  requireField,
  typedSettings,
} from './contest-options.js';
import { playResumably, prepareContest, printAfterword } from './contest-run.js';

interface DuelFlags {
  margin: number;
  field?: string[];
  json?: boolean;
}

function printDuelJson(duel: Contest, score: DuelScore, out: string | undefined): void {
  const { games, wins, losses, draws, end, pairs, repeatedPairs, faults } = score;
  const { manifest } = duel.folder;
  const [names, warning] = [botNames(manifest), duel.warning()];
  // JSON has no infinity: what the games set no bound to is null.
  const [elo, low, high] = Object.values(estimateElo(pairs)).map((value) => Math.round(value * 10) / 10);
  printJson({
    games,
    wins,
    losses,
    draws,
    stronger: strongerOf(score, names),
    names: names.slice(0, 2),
    field: names.slice(2),
    elo,
    eloInterval: [low, high],
    end,
    pairs,
    repeatedPairs,
    faults: faults.map(({ count }) => count),
    seed: manifest.settings.seed,
    // An automatic folder's name holds the time, and a seed has always given the same document.
    folder: out ?? null,
    warnings: [...(end === 'faults' ? duel.folder.verdictLines().slice(1) : []), ...(warning ? [warning] : [])],
  });
}

/** A duel is played even where the data folder cannot be written. */
function folderForDuel(): string {
  const folder = automaticFolder('duels');
  try {
    makePrivateFolder(path.dirname(folder));
    fs.accessSync(path.dirname(folder), fs.constants.W_OK);
    return folder;
  } catch (error) {
    printNote(`Warning: ${path.dirname(folder)}: the duel cannot be kept there: ${causeOf(error)}`);
    return path.join(os.tmpdir(), `blastdeck-duel-${crypto.randomUUID()}`);
  }
}

function prune(): void {
  const removed = pruneDuels();
  if (removed > 0)
    printNote(`To save room, ${plural(removed, 'recording')} of duels without --out had to go. Their results stay.`);
}

async function run(
  first: string,
  second: string,
  { margin, field = [], json }: DuelFlags,
  command: Command,
): Promise<void> {
  surviveHangUp();
  const { games, ...typed } = typedSettings(command);
  requireField(typed.players, field);
  const plan: ContestPlan = { ...typed, bots: [first, second, ...field], format: duelRequest(games, margin) };
  const progress = new Progress();
  const duel = await prepareContest({ ...plan, out: plan.out ?? folderForDuel() }, progress);
  const { folder } = duel;
  const score = duelScoreOf(folder.format) as DuelScore;
  if (folder.played > 0) printNote(`Resuming after ${folder.played} games`);
  // Before the games, so that the report finds them all, and an interrupted duel counts too.
  if (plan.out === undefined) prune();
  await playResumably(duel, plan, progress, () =>
    duel.play(
      () =>
        folder.played === score.games &&
        score.games > 0 &&
        !score.end &&
        progress.show(`${formatRecord(score)}; ${formatElo(estimateElo(score.pairs))}`),
    ),
  );
  if (json) {
    printDuelJson(duel, score, plan.out);
    printNote(`Tables and recordings are in ${folder.path}`);
  } else printLines([...folder.verdictLines(), ...reportHint(folder, 0)]);
  printAfterword(duel);
}

export function define(command: Command): void {
  command
    .summary('tell which of two bots is stronger')
    .description(
      'Plays games with the seats taking turns, until a sequential test decides. Wins and Elo are those of the first bot. ' +
        'A bot is as for match, or a folder that holds one.',
    )
    .argument('<bot>')
    .argument('<rival>')
    .addOption(new Option('--out <dir>', 'where the tables and recordings go; the same command again resumes'))
    .addOption(botsOption('--field <x,y,z>', 'compare them in a crowd: each plays the same games against these bots'))
    .addOption(playersOption('seats a game with --field (default: 4, if the field and maps allow)'))
    .addOption(mapsOption(GENERATED))
    .addOption(gamesOption('the most games to play', 2).default(DEFAULT_DUEL_GAMES))
    .addOption(
      new Option('--margin <elo>', 'also stop once any difference is shown to be under this')
        .argParser(wholeNumber(0, MAX_MARGIN_ELO))
        .default(DEFAULT_MARGIN_ELO),
    )
    .addOption(jobsOption())
    .action(run);
  addSharedOptions(command);
  addExamples(
    command,
    'blastdeck duel greedy random',
    'blastdeck duel new=v2/MyBot.py old=v1/MyBot.py --games 400 --out new-old',
    'blastdeck duel new=v2/MyBot.py old=v1/MyBot.py --field greedy,greedy,random',
  );
}
