import path from 'node:path';
import { InputError } from '../../../engine/errors.js';
import { listOf, quoted } from '../../../engine/text.js';
import type { BotSource } from '../bot.js';
import { placeIn } from '../sources/files.js';
import { toolchainOf } from '../toolchains/index.js';
import { adviceOnOtherLanguage } from '../toolchains/others.js';
import { type Entry, entriesIn, narrowed, type Preference, usualNames } from './entries.js';
import type { ProbeResult } from './probe.js';

/** A folder of hundreds of scripts is not tried one by one. */
const MAX_TRIED = 20;

/** Several programs could be the bot, and only a person can say which. That is no fault of the bot's. */
export class UndecidedError extends InputError {
  constructor(
    message: string,
    readonly candidates: readonly string[],
  ) {
    super(message);
  }
}

export interface ChoiceOptions {
  /** From `--entry`: a file's path or name, with or without its ending, or a class. It may be meant for another bot. */
  readonly entry?: string;
  /** Written like `entry`, but for this very bot, so it is taken whether or not it answers. */
  readonly choice?: string;
  /** In a class, `--entry` is for everybody, and so only chooses among programs that answer. */
  readonly isSubmission?: boolean;
  /** Whether a program, and all that it uses, is as the course handed it out. */
  isHandOut?(parts: readonly string[]): boolean;
}

export interface EntryChoice {
  readonly entry: Entry;
  readonly notes: string[];
}

/** The programs that a name fits. A whole path fits only that one. */
function called(name: string, root: string, entries: readonly Entry[]): Entry[] {
  const tail = `/${name.replaceAll('\\', '/').replace(/^\.\//, '').normalize('NFC')}`;
  const fits = ({ file }: Entry): boolean => {
    const place = `/${placeIn(root, file)}`;
    const bare = place.slice(0, place.length - path.extname(place).length);
    return (
      place.endsWith(tail) ||
      bare.endsWith(tail) ||
      bare.endsWith(tail.replaceAll('.', '/')) ||
      (file.endsWith('.java') && toolchainOf(file)?.nameOf?.(file) === name)
    );
  };
  return narrowed(entries.filter(fits), [({ file }) => `/${placeIn(root, file)}` === tail]);
}

function noProgram({ typed, root, files, notes }: BotSource): InputError {
  const listing = listOf(files.map((file) => placeIn(root, file)));
  const holds = files.some(toolchainOf) ? `: nothing in ${listing} has a main` : listing && `, only ${listing}`;
  const advice = adviceOnOtherLanguage(root, files) ?? [];
  return new InputError(listOf([`${typed}: there is no program in it${holds}`, advice, notes].flat(), '; '));
}

/**
 * Which of a folder's programs is the bot: the user's choice; what the project declares; own work before the hand-out;
 * a usual name. The likeliest are tried first, with `tryOut`, and the rest only if none of those answers. A program is
 * never run unless its name or its code says that it may be the bot.
 */
export async function chooseEntry(
  source: BotSource,
  { entry: wanted, choice: chosen, isSubmission, isHandOut = () => false }: ChoiceOptions,
  tryOut: (entry: Entry) => Promise<ProbeResult>,
): Promise<EntryChoice> {
  const { typed, root } = source;
  const entries = entriesIn(root, source.files, isHandOut);
  if (entries.length === 0) throw noProgram(source);
  const nameOf = ({ file }: Entry): string => placeIn(root, file);
  const verdicts = new Map<Entry, ProbeResult>();
  const named = wanted === undefined ? [] : called(wanted, root, entries);
  const unmet = wanted !== undefined && named.length === 0 ? [`--entry ${quoted(wanted)} fits no program`] : [];
  const handedOut = new Set(entries.length > 1 ? entries.filter(({ parts }) => isHandOut(parts)) : []);
  const isOwnWork = (entry: Entry): boolean => !handedOut.has(entry);

  const choice = (entry: Entry): EntryChoice => {
    const others = entries.filter((other) => other !== entry && !entry.parts.includes(other.file));
    const describe = (other: Entry): string => {
      const reason = verdicts.get(other)?.reason ?? (isOwnWork(other) ? undefined : 'is the hand-out');
      return nameOf(other) + (reason ? ` (${reason})` : '');
    };
    others.sort((a, b) => Number(verdicts.has(b)) - Number(verdicts.has(a)));
    const note = [`runs ${nameOf(entry)}`, ...unmet, `skipped ${listOf(others.map(describe))}`].join('; ');
    return { entry, notes: others.length > 0 ? [note] : [] };
  };
  const undecided = (cause: string, among: readonly Entry[]): UndecidedError => {
    const ways = isSubmission
      ? 'say which with --choices'
      : 'call the one to start Main or bot, name it with --entry, or write a blastdeck.json';
    return new UndecidedError(`${typed}: ${cause} (${listOf(among.map(nameOf))}); ${ways}`, among.map(nameOf));
  };
  const fitsSeveral = (what: string, among: readonly Entry[]): UndecidedError =>
    undecided(`${what} fits ${among.length === 2 ? 'two' : among.length} programs`, among);
  const several = (which: string, among: readonly Entry[]): UndecidedError =>
    among.every((entry) => named.includes(entry))
      ? fitsSeveral(`--entry ${quoted(wanted ?? '')}`, among)
      : undecided(`${[...unmet, 'it holds several programs'].join(', and ')}${which}`, among);

  if (chosen !== undefined) {
    const fitting = called(chosen, root, entries);
    if (fitting.length === 1) return choice(fitting[0]);
    if (fitting.length > 1) throw fitsSeveral(`the choice ${quoted(chosen)}`, fitting);
    throw undecided(`the choice ${quoted(chosen)} fits no program`, entries);
  }
  const isWanted = (entry: Entry): boolean => named.includes(entry);
  const isDeclared = (entry: Entry): boolean => entry.isDeclared;
  const folderName = path.basename(isSubmission || source.needsCopy ? root : path.resolve(typed));
  const byLooks: Preference<Entry>[] = [
    ({ isModule }) => !isModule,
    ({ file }) => toolchainOf(file)?.kind !== 'built',
    ...usualNames(folderName).map((isUsual) => (entry: Entry) => isUsual(entry.file)),
    // Whether a student's program prints its moves itself, or has a module do so, does not tell which was meant.
    (entry) => (isSubmission ? entry.leadsToMoves : entry.printsMoves),
  ];
  const likeliest = narrowed(entries, [isDeclared, isOwnWork, ...byLooks]);
  const isOwnBot = (entry: Entry): boolean => isOwnWork(entry) && entry.leadsToMoves;
  const mayBeBot = (entry: Entry): boolean =>
    isWanted(entry) || entry.isDeclared || entry.leadsToMoves || (likeliest.length === 1 && likeliest[0] === entry);
  // A student's own bot that fails must not be hidden by the hand-out that works.
  const hasOwnBot = entries.some(isOwnBot);
  const isInTheRunning = (entry: Entry): boolean =>
    !hasOwnBot || isOwnWork(entry) || isWanted(entry) || entry.isDeclared;
  const candidates = narrowed(entries.filter(mayBeBot).filter(isInTheRunning), isSubmission ? [] : [isWanted]);

  if (candidates.length === 0) throw several('', likeliest);
  if (entries.some(isOwnWork) && !candidates.some((entry) => isOwnWork(entry) || isWanted(entry) || entry.isDeclared))
    throw several('', entries);
  if (candidates.length === 1) return choice(candidates[0]);
  for (let left = candidates; left.length > 0; left = left.filter((entry) => !verdicts.has(entry))) {
    const next = left.some(isWanted) ? left.filter(isWanted) : narrowed(left, [isDeclared, isOwnWork, ...byLooks]);
    if (verdicts.size + next.length > MAX_TRIED) throw several(`, and only ${MAX_TRIED} are tried`, next);
    for (const entry of next) verdicts.set(entry, await tryOut(entry));
    const answering = next.filter((entry) => verdicts.get(entry)?.outcome === 'answers');
    if (answering.length === 1) return choice(answering[0]);
    if (answering.length > 1) throw several(' that answer', answering);
  }
  // None answers. The one that is likeliest to be the bot is taken, so that its author sees its error.
  const fails = (entry: Entry): boolean => verdicts.get(entry)?.outcome === 'fails';
  const best = narrowed(candidates, [
    isWanted,
    isDeclared,
    (entry) => entry.leadsToMoves,
    isOwnWork,
    fails,
    ...byLooks,
  ]);
  if (best.length === 1) return choice(best[0]);
  const reasons = best.map((entry) => `${nameOf(entry)} ${verdicts.get(entry)?.reason}`);
  throw new InputError(`${typed}: none of its programs plays: ${listOf(reasons, '; ')}`);
}
