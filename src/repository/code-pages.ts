// For files that Windows programs save in the system's code page.
import { createRequire } from 'node:module';
import iconv from 'iconv-lite';

const UNICODE = ['ascii', 'utf-8', 'utf-16', 'utf-16-le', 'utf-16-be'];
/** Each further code page makes the detector misread more Western files. */
const WESTERN = ['windows-1252'];

/** A guess. Bytes that look like no text at all are called UTF-8. */
export function encodingOf(bytes: Buffer, codePages: readonly string[] = WESTERN): string {
  // Loaded only when there are bytes to look at, since that takes 0.1 s.
  const { chardet }: typeof import('jschardet') = createRequire(import.meta.url)('jschardet');
  const includeEncodings = [...UNICODE, ...codePages];
  return chardet.detect(bytes, { maxBytes: bytes.length || 1, includeEncodings }).encoding ?? 'utf-8';
}

export function decodeWestern(bytes: Buffer): string {
  return iconv.decode(bytes, encodingOf(bytes));
}
