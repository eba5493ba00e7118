import path from 'node:path';
import { archiveStem } from '../../../repository/archives/names.js';
import { isFolder } from '../../../repository/files.js';
import type { BotSource } from '../bot.js';
import type { Code } from '../sources/code.js';
import { nameInCommand } from '../sources/command-line.js';
import { stemOf } from '../sources/files.js';
import { nameFrom } from '../sources/spec.js';
import { toolchainOf } from '../toolchains/index.js';

/** How a bot's code, without its comments, finds its seat. */
export interface NameClues {
  /** Its class or file stem. */
  readonly ownName: string;
  readonly readsEnvironment: boolean;
  /** Whether it may look for this name in the player lines. */
  looksFor(name: string): boolean;
}

/** A message that only speaks of the variable does not count. */
function readsEnvironment({ bare, strings }: Code): boolean {
  return (
    /BLASTDECK_(SEAT|NAME)|\brunBot\b/.test(bare) ||
    strings.some((text) => /(^|[$%{.])BLASTDECK_(SEAT|NAME)/.test(text))
  );
}

export function cluesIn(parts: readonly string[], ownName: string): NameClues {
  const codes = parts.flatMap((part) => {
    const toolchain = toolchainOf(part);
    return toolchain ? { ...toolchain.read(part), findsOwnName: toolchain.findsOwnName } : [];
  });
  const strings = new Set(codes.flatMap((code) => code.strings.map((text) => text.trim())));
  const worksOutOwnName = codes.some(({ text, findsOwnName }) => findsOwnName?.test(text));
  return {
    ownName: nameFrom(ownName),
    readsEnvironment: codes.some(readsEnvironment),
    looksFor: (name) => strings.has(name) || (name === nameFrom(ownName) && worksOutOwnName),
  };
}

/** Of an entry and the files that it uses. */
export function cluesOf(parts: readonly string[]): NameClues {
  return cluesIn(parts, toolchainOf(parts[0])?.nameOf?.(parts[0]) ?? stemOf(parts[0]));
}

/** What screens and tables call a bot that was given no name. */
export function shownNameOf({ kind, typed, root, snapshot }: BotSource): string {
  if (snapshot && /^\d+$/.test(path.basename(root))) return nameFrom(path.basename(path.dirname(root)));
  if (kind === 'command') return nameFrom(nameInCommand(typed, '.'));
  const name = path.basename(path.resolve(typed));
  return nameFrom(kind === 'file' ? stemOf(name) : isFolder(typed) ? name : archiveStem(name)).normalize('NFC');
}

/**
 * What a bot's own line of the input calls it. `given` is from `name=`, and is used unless the bot could then not find
 * itself. `inContest` is its name in the standings, and is only used if the bot is sure to find itself under any name.
 */
export function protocolNameOf(clues: NameClues, given?: string, inContest?: string): string {
  const { ownName, readsEnvironment, looksFor } = clues;
  if (readsEnvironment) return nameFrom(inContest ?? given ?? ownName);
  return given === undefined || (looksFor(ownName) && !looksFor(given)) ? ownName : given;
}
