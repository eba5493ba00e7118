import { championOf } from '../../engine/contest/bracket.js';
import { knockoutOf } from '../../engine/contest/formats/knockout.js';
import type { TournamentFolder } from '../../repository/tournaments/folder.js';
import { botNames } from '../../repository/tournaments/manifest.js';
import { bracketLines } from '../../ui/contest/bracket/lines.js';
import { spansOf } from '../../ui/terminal/style.js';
import { printLines } from '../output/output.js';

const PIPE_WIDTH = 120;
/** That of 32 bots. A taller tree cannot be followed by eye. */
const TALLEST_TREE = 70;

/** Nothing for a contest of another format. */
export function bracketJson({ format, manifest }: TournamentFolder): object | undefined {
  const { bracket } = knockoutOf(format) ?? {};
  if (!bracket) return undefined;
  const names = botNames(manifest);
  const nameOf = (bot: number | undefined): string | null => (bot === undefined ? null : names[bot]);
  const rounds = bracket
    .filter((ties) => ties[0].bots.length > 0)
    .map((ties) =>
      ties.map(({ bots, winner, decidedBy = null, ...played }) => ({
        bots: bots.map(nameOf),
        ...(decidedBy !== 'bye' && { ...played, decidedBy }),
        winner: nameOf(winner),
      })),
    );
  return { winner: nameOf(championOf(bracket)), rounds, seeding: names };
}

export function printBracket(folder: TournamentFolder): void {
  const { bracket } = knockoutOf(folder.format) ?? {};
  if (!bracket) return;
  const room = { width: process.stdout.columns || PIPE_WIDTH, height: TALLEST_TREE };
  const { lines } = bracketLines(bracket, { names: botNames(folder.manifest) }, room);
  const texts = lines.map((line) => spansOf(line).map(({ text }) => text));
  printLines([...texts.map((parts) => parts.join('').trimEnd()), '', ...folder.verdictLines()]);
}
