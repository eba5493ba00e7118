import { isOutcome, type LogEntry, type LogSource } from './entry.js';
import type { Range } from './pattern.js';
import { firstWord, NUMBER } from './shape.js';
import type { LogView, ShownLine } from './view.js';

const TOKEN = new RegExp(`${NUMBER.source}|[\\p{L}_]+|\\S`, 'gu');

/** One turn, of one bot or of all. What the last moves caused comes last, so that it shifts no line of a bot. */
export function turnLines(view: LogView, turn: number, seat?: number): ShownLine[] {
  const lines = (view.linesOn(turn) ?? []).filter(({ entry }) => entry.seat === (seat ?? entry.seat));
  return lines.sort((a, b) => Number(isOutcome(a.entry)) - Number(isOutcome(b.entry)));
}

/** A row of a grid is compared by column. Other lines are compared by word, since a longer number moves what follows. */
export function changedRanges(text: string, before: string): Range[] {
  const isRow = text.length === before.length && firstWord(text) === '';
  const [now, then] = [text, before].map((line) => [...line.matchAll(isRow ? /./gu : TOKEN)]);
  return now.flatMap((token, index): Range[] =>
    token[0] === then[index]?.[0] ? [] : [[token.index, token.index + token[0].length]],
  );
}

function kindOf(entry: LogEntry): string {
  return `${entry.seat} ${entry.kind} ${firstWord(entry.text)}`;
}

/**
 * Gives what changed in a line since the turn before, as `watch -d` does. A line is compared with the one that had the
 * same first word and as many like it above, so a line that comes and goes does not mark all below it.
 */
export function changesOn(source: LogSource, turn: number): (entry: LogEntry) => Range[] {
  const [now, before] = [turn, turn - 1].map((each) => source.entriesOn(each)?.filter((entry) => !isOutcome(entry)));
  const earlier = new Map<string, string[]>();
  for (const entry of before ?? []) {
    const kind = kindOf(entry);
    if (!earlier.get(kind)?.push(entry.text)) earlier.set(kind, [entry.text]);
  }
  const seats = new Set(before?.map(({ seat }) => seat));
  const pairs = new Map<LogEntry, string>();
  for (const entry of now ?? []) if (seats.has(entry.seat)) pairs.set(entry, earlier.get(kindOf(entry))?.shift() ?? '');
  return (entry) => changedRanges(entry.text, pairs.get(entry) ?? entry.text);
}
