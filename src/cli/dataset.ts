import type { Command } from 'commander';
import { InputError } from '../engine/errors.js';
import { samplesOf } from '../engine/samples.js';
import { plural } from '../engine/text.js';
import { onShutdown } from '../referee/shutdown.js';
import { draftOf, gamesIn, writeDataset } from '../repository/dataset.js';
import { removeFile } from '../repository/files.js';
import { addExamples } from './options.js';
import { formatJson, outputDrained, printNote } from './output/output.js';
import { Progress } from './output/progress.js';

/** Lines travel in pieces of about this many characters, since a write costs more than a line does. */
const PIECE_LENGTH = 65_536;

async function run(places: string[], { out = '-' }: { out?: string }): Promise<void> {
  const progress = new Progress();
  const warn = (text: string): void => {
    progress.clear();
    printNote(`blastdeck: ${text}`);
  };
  let [games, positions] = [0, 0];
  const total = (): string => `${plural(positions, 'position')} of ${plural(games, 'game')}`;

  function* pieces(): Generator<string> {
    for (const { file, match, inContest } of gamesIn(places, (why) => warn(`skipped: ${why}`))) {
      if (!match.finished) warn(`${file}: the game was cut short, so its places are null`);
      let piece = '';
      for (const sample of samplesOf(match, ++games, inContest)) {
        positions++;
        piece += formatJson(sample);
        if (piece.length < PIECE_LENGTH && sample.moves) continue;
        yield piece;
        piece = '';
      }
      if (out !== '-' && games % 100 === 0) progress.show(total());
    }
    if (games === 0) throw new InputError(`there is no recording or transcript in ${places.join(', ')}`);
  }

  if (out === '-') {
    for (const piece of pieces()) if (!process.stdout.write(piece)) await outputDrained();
    return;
  }
  const cancel = onShutdown(() => removeFile(draftOf(out)));
  try {
    await writeDataset(out, pieces());
  } finally {
    cancel();
    progress.clear();
  }
  printNote(`Wrote ${total()} to ${out}`);
}

export function define(command: Command): void {
  command
    .summary('write games as data, a line of JSON for each position')
    .description(
      'Writes a line of JSON for each position of each game: the input, the bombs with their owners, the moves and the final places. ' +
        'Train on it, or test a simulator of your own against it.',
    )
    .argument('<path...>', 'recordings, transcripts, folders of them, and results folders')
    .option('--out <file>', 'a new file to write, compressed if it ends in .gz (default: standard output)')
    .action(run);
  addExamples(command, 'blastdeck dataset results --out games.jsonl.gz', 'blastdeck dataset game.jsonl');
}
