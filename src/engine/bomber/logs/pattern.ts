import { RE2JS, RE2JSException } from 're2js';
import { escapeRegExp } from '../../text.js';

/** From a character up to, and without, another. */
export type Range = readonly [start: number, end: number];

/** Matching takes at most the pattern's size times the line's length, so a larger one is plain text. */
const MAX_PROGRAM_SIZE = 500;
/** Each match may read the whole line again, so a large pattern marks fewer of them on a long line, or none. */
const MARKING_WORK = 60_000;

function compile(text: string): RE2JS | undefined {
  if (!/[\\^$.*+?()[\]{}|]/.test(text)) return undefined;
  try {
    const compiled = RE2JS.compile(text, RE2JS.CASE_INSENSITIVE);
    return compiled.programSize() <= MAX_PROGRAM_SIZE ? compiled : undefined;
  } catch (error) {
    if (error instanceof RE2JSException) return undefined;
    throw error;
  }
}

/** What was typed, in any case: as the text itself, and as a regular expression if it is one. It cannot run away. */
export class Pattern {
  /** About how much slower it is than plain text. */
  readonly cost: number;
  private readonly literal: RegExp;
  private readonly expression: RE2JS | undefined;

  constructor(text: string) {
    this.literal = new RegExp(escapeRegExp(text), 'gi');
    this.expression = compile(text);
    this.cost = this.expression ? 10 + this.expression.programSize() : 1;
  }

  test(line: string): boolean {
    return line.search(this.literal) >= 0 || Boolean(this.expression?.test(line));
  }

  /** What to highlight. */
  rangesIn(line: string): Range[] {
    const ranges = Array.from(
      line.matchAll(this.literal),
      (found): Range => [found.index, found.index + found[0].length],
    );
    const matcher = ranges.length > 0 ? undefined : this.expression?.matcher(line);
    const most = Math.floor(MARKING_WORK / (this.cost * (line.length + 1)));
    while (ranges.length < most && matcher?.find()) ranges.push([matcher.start(), matcher.end()]);
    return ranges.filter(([start, end]) => end > start);
  }
}
