import path from 'node:path';
import { InputError } from '../../engine/errors.js';
import { quoted } from '../../engine/text.js';
import type { BotSource } from './bot.js';
import { type Entry, entriesIn, narrowed, type Preference, usualNames } from './entries.js';
import { placeIn } from './files.js';
import type { ProbeResult } from './probe.js';
import { toolchainOf } from './toolchains/index.js';

const LISTED = 5;
/** A folder of hundreds of scripts is not tried one by one. */
const MAX_TRIED = 20;
const WAYS_TO_CHOOSE = 'call the one to start Main or bot, name it with --entry, or write a blastdeck.json';

export interface ChoiceOptions {
  /** From `--entry`: a file's path or name, with or without its ending, or a class. */
  readonly entry?: string;
  /** In a class, `--entry` is for everybody, and so only chooses among programs that answer. */
  readonly isSubmission?: boolean;
  /** Whether most of a class holds this file unchanged. */
  isHandOut?(file: string): boolean;
}

export interface EntryChoice {
  readonly entry: Entry;
  readonly notes: string[];
}

function listOf(items: readonly string[], separator: string = ', '): string {
  const more = items.length > LISTED ? [`${items.length - LISTED} more`] : [];
  return [...items.slice(0, LISTED), ...more].join(separator);
}

function isCalled(name: string, root: string, file: string): boolean {
  const place = `/${placeIn(root, file)}`;
  const tail = `/${name.replaceAll('\\', '/').replace(/^\.\//, '').normalize('NFC')}`;
  const bare = place.slice(0, place.length - path.extname(place).length);
  return (
    place.endsWith(tail) ||
    bare.endsWith(tail) ||
    bare.endsWith(tail.replaceAll('.', '/')) ||
    (file.endsWith('.java') && toolchainOf(file)?.nameOf?.(file) === name)
  );
}

function noProgram({ typed, root, files, notes }: BotSource): InputError {
  const listing = listOf(files.map((file) => placeIn(root, file)));
  const holds = files.some(toolchainOf) ? `: nothing in ${listing} has a main` : listing && `, only ${listing}`;
  return new InputError(listOf([`${typed}: there is no program in it${holds}`, ...notes], '; '));
}

/**
 * Which of a folder's programs is the bot. The likeliest are tried first, with `tryOut`, and the rest only if none of
 * those answers. A program is never run unless its name or its code says that it may be the bot.
 */
export async function chooseEntry(
  source: BotSource,
  { entry: wanted, isSubmission, isHandOut = () => false }: ChoiceOptions,
  tryOut: (entry: Entry) => Promise<ProbeResult>,
): Promise<EntryChoice> {
  const { typed, root } = source;
  const entries = entriesIn(root, source.files);
  if (entries.length === 0) throw noProgram(source);
  const nameOf = ({ file }: Entry): string => placeIn(root, file);
  const isWanted = ({ file }: Entry): boolean => wanted !== undefined && isCalled(wanted, root, file);
  const isOwnWork = ({ file }: Entry): boolean => !isHandOut(file);
  const byLooks: Preference<Entry>[] = [
    ({ isDeclared }) => isDeclared,
    ({ isModule }) => !isModule,
    ({ file }) => toolchainOf(file)?.kind !== 'built',
    ...usualNames(isSubmission || source.needsCopy ? path.basename(root) : path.basename(path.resolve(typed))).map(
      (isUsual): Preference<Entry> =>
        ({ file }) =>
          isUsual(file),
    ),
  ];
  const printsMoves = (entry: Entry): boolean => entry.printsMoves;
  const likeliest = narrowed(entries, [...byLooks, printsMoves]);
  const mayBeBot = (entry: Entry): boolean =>
    isWanted(entry) || entry.isDeclared || entry.leadsToMoves || (likeliest.length === 1 && likeliest[0] === entry);
  const candidates = narrowed(entries.filter(mayBeBot), isSubmission ? [] : [isWanted]);
  const verdicts = new Map<Entry, ProbeResult>();

  const choice = (entry: Entry): EntryChoice => {
    const others = entries.filter((other) => other !== entry && !entry.parts.includes(other.file));
    const describe = (other: Entry): string => {
      const reason = verdicts.get(other)?.reason ?? (isOwnWork(other) ? undefined : 'is the hand-out');
      return nameOf(other) + (reason ? ` (${reason})` : '');
    };
    others.sort((a, b) => Number(verdicts.has(b)) - Number(verdicts.has(a)));
    const unmet =
      wanted !== undefined && others.length > 0 && !entries.some(isWanted)
        ? [`it has no program called ${quoted(wanted)}`]
        : [];
    const passedOver = others.length > 0 ? [`passed over ${listOf(others.map(describe))}`] : [];
    return { entry, notes: others.length > 0 ? [[`runs ${nameOf(entry)}`, ...unmet, ...passedOver].join('; ')] : [] };
  };
  const several = (among: readonly Entry[], which: string = ''): InputError =>
    new InputError(
      `${typed}: this is a folder with several programs${which} (${listOf(among.map(nameOf))}); ${WAYS_TO_CHOOSE}`,
    );

  if (candidates.length === 0) throw several(likeliest);
  if (candidates.length === 1) return choice(candidates[0]);
  for (let left = candidates; left.length > 0; left = left.filter((entry) => !verdicts.has(entry))) {
    const next = narrowed(left, [isWanted, ...byLooks, isOwnWork, printsMoves]);
    if (verdicts.size + next.length > MAX_TRIED) throw several(next, `, and only ${MAX_TRIED} are tried`);
    for (const entry of next) verdicts.set(entry, await tryOut(entry));
    const answering = next.filter((entry) => verdicts.get(entry)?.outcome === 'answers');
    if (answering.length === 1) return choice(answering[0]);
    if (answering.length > 1) throw several(answering, ' that answer');
  }
  // None answers. The one that is likeliest to be the bot is taken, so that its author sees its error.
  const failing = (entry: Entry): boolean => verdicts.get(entry)?.outcome === 'fails';
  const best = narrowed(candidates, [
    isWanted,
    byLooks[0],
    (entry) => entry.leadsToMoves,
    isOwnWork,
    failing,
    ...byLooks,
    printsMoves,
  ]);
  if (best.length === 1) return choice(best[0]);
  const reasons = best.map((entry) => `${nameOf(entry)} ${verdicts.get(entry)?.reason}`);
  throw new InputError(`${typed}: none of its programs plays: ${listOf(reasons, '; ')}`);
}
