import { quote } from 'shell-quote';
import { deathOf } from '../../engine/bomber/explain.js';
import type { Match } from '../../engine/bomber/match.js';
import { fixForFault } from '../../referee/check/fixes.js';
import { toolchainOf } from '../../referee/launch/toolchains/index.js';
import type { ContestSettings, ExcludedBot, StoredWork } from '../../repository/tournaments/manifest.js';
import { gameFileName, type NextStep, type PackedMatch, type PageLink } from '../data.js';
import { type Hide, markFor } from '../hide.js';
import type { Pattern, Trouble } from './pattern.js';
import { sourceLinesFor } from './source-lines.js';

const ADVICE: Readonly<Record<Exclude<Trouble, 'timeout' | 'exit'>, string>> = {
  ownBomb:
    'Drop a bomb only when there is a way out of its row and column, and take that way at once. Remember that another bomb can set it off early.',
  otherBomb:
    'Before each move, work out which cells will burn and when, chains too. Keep a way to a safe cell, and stay out of dead ends near an opponent.',
  flare: 'A flare stays for a while after the blast. Do not step on a cell that has F in it.',
  noPoints: 'Points come from walls, power-ups and kills. Walk to a wall, drop a bomb, and step out of its way.',
  points: 'See in the replay where other moves would have won, and below where the winners got their points.',
};

/** A game that shows the pattern, as it was recorded and as the page holds it. */
export interface Example {
  readonly link: PageLink;
  readonly match: Match;
  readonly packed: PackedMatch;
}

/** As its author would name it, from their own folder. */
function programOf({ entry, origin }: StoredWork): string {
  return origin.kind === 'bundled' ? origin.name : (entry ?? '.');
}

function checkCommand(work: StoredWork): NextStep['commands'][0] {
  return { words: 'Check your bot, in its folder:', line: quote(['blastdeck', 'check', programOf(work)]) };
}

function replayCommand(
  work: StoredWork,
  { link, match }: Example,
  { timeoutMs }: ContestSettings,
): NextStep['commands'][0] {
  const { seed, turnLimit, stall, names } = match.setup;
  const file = gameFileName(link.game);
  // By the turn of a death it is too late to do better.
  const fatalBombs = link.about === 'death' ? (deathOf(match.timeline, link.seat)?.bombs ?? []) : [];
  const turn = Math.min(link.turn, ...fatalBombs.map(({ droppedOn }) => droppedOn));
  const bots = names.map((_, seat) => (seat === link.seat ? programOf(work) : 'recorded'));
  const flags = Object.entries({
    from: file,
    turn,
    seed,
    timeout: timeoutMs,
    turns: turnLimit,
    stall,
  }).flatMap(([flag, value]) => (typeof value === 'number' || value ? [`--${flag}`, `${value}`] : []));
  return {
    words: `Save the game beside your bot, and play it again from turn ${turn}:`,
    line: quote(['blastdeck', 'match', ...bots, ...flags]),
    savesGame: true,
  };
}

/** For a bot that played. There is no example when the recordings are gone. */
export function stepAfter(
  { trouble, sentence }: Pattern,
  work: StoredWork,
  example: Example | undefined,
  settings: ContestSettings,
): NextStep {
  const commands = [...(example ? [replayCommand(work, example, settings)] : []), checkCommand(work)];
  const step = { what: sentence, link: example?.link, commands };
  const seat = example?.link.seat ?? 0;
  if (trouble !== 'timeout' && trouble !== 'exit') {
    // Such as a move that is none, which is why a bot stands still. Turn 0 has notes on the program too.
    const warning = example?.packed.log.find(([turn, , kind]) => kind === 'warning' && turn > 0)?.[3];
    return {
      ...step,
      quote: warning,
      fix: `${warning ? 'First mend what this warning says; the check below tells how. ' : ''}${ADVICE[trouble]}`,
    };
  }
  const fault = example?.match.faults[seat] ?? { kind: trouble, turn: 0, detail: '' };
  const advice = toolchainOf(work.entry ?? '')?.advice ?? {};
  const printed = example?.packed.log.flatMap(([turn, , kind, text]) => (turn === fault.turn ? { kind, text } : []));
  const fix = fixForFault(fault, advice, printed ?? []);
  return { ...step, quote: example?.packed.faults[seat]?.detail, fix, showsInput: Boolean(example) };
}

/** A reason names a submission by its place in the class, as the teacher typed that. */
function withoutClassFolder({ reason, name, student }: ExcludedBot): string {
  const [first] = reason.split('\n');
  const end = first.lastIndexOf(`/${student?.name ?? name}`);
  return end > 0 ? reason.replaceAll(first.slice(0, end + 1), `${markFor('folder')}/`) : reason;
}

/** For one that could not. `folder` has its files. */
export function stepForExcluded(work: ExcludedBot, folder: string | undefined, hide: Hide): NextStep {
  const { reason, candidates } = work;
  if (candidates) {
    return {
      what: 'Your bot has not played yet: it is not clear which of your programs is the bot.',
      quote: candidates.map(hide).join('\n'),
      fix: 'Tell your teacher which one it is, or hand in that one alone.',
      commands: [],
    };
  }
  const source = folder === undefined ? undefined : sourceLinesFor(reason, folder);
  return {
    what: source
      ? `Your bot could not play: ${source.file} has an error at line ${source.named}.`
      : 'Your bot could not play.',
    quote: hide(withoutClassFolder(work)),
    source: source && { ...source, lines: source.lines.map(hide) },
    fix: source
      ? 'Fix the first error. If the marked line looks right, look just above it: a missing ; or bracket is noticed late.'
      : 'Fix what the message says, and hand in a bot that passes the check.',
    commands: [checkCommand(work)],
  };
}
