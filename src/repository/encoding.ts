import { getBOMEncoding, legacyHookDecode, TextDecoder } from '@exodus/bytes/encoding-lite.js';

const MAX_LINE_LENGTH = 4 * 1024 * 1024;

/** UTF-8, unless a byte order mark says otherwise. What a spreadsheet saved is read in `code-pages.ts`. */
export function decodeText(bytes: Buffer): string {
  return legacyHookDecode(bytes);
}

/**
 * `decodeText` for a text that arrives in pieces and begins with `start`, as lines. The last is empty if the text ends
 * in a line end. A line of over 4 MB is cut.
 */
export function* decodeLines(pieces: Iterable<Buffer>, start: Buffer): Generator<string> {
  const decoder = new TextDecoder(getBOMEncoding(start) ?? 'utf-8');
  let unfinished = '';
  let endedInReturn = false;
  const linesEndedBy = (text: string): string[] => {
    const lines = text.slice(endedInReturn && text[0] === '\n' ? 1 : 0).split(/\r\n?|\n/);
    if (text !== '') endedInReturn = text.endsWith('\r');
    lines[0] = unfinished.length < MAX_LINE_LENGTH ? unfinished + lines[0] : unfinished;
    unfinished = lines.pop() ?? '';
    return lines;
  };
  for (const piece of pieces) yield* linesEndedBy(decoder.decode(piece, { stream: true }));
  yield* linesEndedBy(decoder.decode());
  yield unfinished;
}
