import { isAscii, isUtf8 } from 'node:buffer';
// Node's own TextDecoder reads Windows-1252 as Latin-1 in several releases.
import { TextDecoder } from '@exodus/bytes/encoding-lite.js';

const MAX_LINE_LENGTH = 4 * 1024 * 1024;

/**
 * The encodings that the formats allow can be told apart exactly. The packages that detect encodings guess from
 * letter frequencies instead, and misread short files.
 */
function encodingOf(bytes: Buffer): string {
  const start = bytes.toString('latin1', 0, 4);
  if (/^(\xff\xfe|[^\0]\0[^\0]\0)/.test(start)) return 'utf-16le';
  if (/^(\xfe\xff|\0[^\0]\0[^\0])/.test(start)) return 'utf-16be';
  // A file that was cut short may end in half a character.
  const before = bytes.subarray(
    0,
    bytes.findLastIndex((byte) => byte < 0x80 || byte >= 0xc0),
  );
  return isUtf8(bytes) || (isUtf8(before) && !isAscii(before)) ? 'utf-8' : 'windows-1252';
}

export function decodeText(bytes: Buffer): string {
  return new TextDecoder(encodingOf(bytes)).decode(bytes);
}

/**
 * The lines of a text that arrives in pieces, and whose encoding `sample` shows. The last is empty if the text ends in
 * a line end. A line of over 4 MB is cut.
 */
export function* decodeLines(pieces: Iterable<Buffer>, sample: Buffer): Generator<string> {
  const decoder = new TextDecoder(encodingOf(sample));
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
