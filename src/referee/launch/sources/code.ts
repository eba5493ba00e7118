import { isFile, readText } from '../../../repository/files.js';
import { stemOf } from './files.js';

export const SOURCE_MEGABYTES = 16;

/** A source, as far as it can be understood without its compiler. */
export interface Code {
  /** Without comments. */
  readonly text: string;
  /** Without comments and strings. */
  readonly bare: string;
  /** What the strings hold. */
  readonly strings: readonly string[];
}

const DOUBLE_QUOTED = /"((?:[^"\\\n]|\\.){0,2000})"/.source;
const SINGLE_QUOTED = /'((?:[^'\\\n]|\\.){0,2000})'/.source;
const SLASH_COMMENT = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/.source;

/** Each matches a language's strings, whose content it captures, and its comments. */
const SYNTAXES = {
  c: [/"""([\s\S]*?)(?:"""|$)/.source, DOUBLE_QUOTED, /'(\\?.)'/.source, SLASH_COMMENT].join('|'),
  javascript: [DOUBLE_QUOTED, SINGLE_QUOTED, /`([^`]{0,2000})`/.source, SLASH_COMMENT].join('|'),
  script: [/"""[\s\S]*?(?:"""|$)|'''[\s\S]*?(?:'''|$)|(?<![${])#.*/.source, DOUBLE_QUOTED, SINGLE_QUOTED].join('|'),
};

export function parseCode(source: string, syntax: 'c' | 'javascript' | 'script'): Code {
  const strings: string[] = [];
  let [text, bare, end] = ['', '', 0];
  for (const match of source.matchAll(new RegExp(SYNTAXES[syntax], 'g'))) {
    const content = match.slice(1).find((group) => group !== undefined);
    const before = source.slice(end, match.index);
    if (content !== undefined) strings.push(content);
    text += before + (content === undefined ? ' ' : match[0]);
    bare += `${before} `;
    end = match.index + match[0].length;
  }
  return { text: text + source.slice(end), bare: bare + source.slice(end), strings };
}

export function readCode(file: string, syntax: 'c' | 'javascript' | 'script'): Code {
  return parseCode(readText(file, SOURCE_MEGABYTES), syntax);
}

export function wordsIn(code: string): Set<string> {
  return new Set(code.match(/[\p{L}\d_$]+/gu));
}

/** The first group of each match. */
export function captures(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].map(([, captured]) => captured);
}

type Reader<Value> = (file: string, files: FileSet) => Value;

/** The files that a program may be made of. It remembers what was read from them, so it serves one look at a bot. */
export class FileSet {
  private readonly remembered = new Map<Reader<unknown>, Map<string, unknown>>();
  private readonly byStem = new Map<string, string[]>();

  private constructor(
    readonly root: string,
    /** A folder's files. Around a single file they are not listed, but looked up by name. */
    readonly listed: readonly string[] | undefined,
    readonly has: (file: string) => boolean,
  ) {
    for (const file of listed ?? []) this.byStem.set(stemOf(file), [...this.withStem(stemOf(file)), file]);
  }

  static of(root: string, files: readonly string[]): FileSet {
    const all = new Set(files);
    return new FileSet(root, files, (file) => all.has(file));
  }

  static around(root: string, isAllowed: (file: string) => boolean = () => true): FileSet {
    return new FileSet(root, undefined, (file) => isFile(file) && isAllowed(file));
  }

  withStem(stem: string): readonly string[] {
    return this.byStem.get(stem) ?? [];
  }

  read<Value>(file: string, reader: Reader<Value>): Value {
    const values = this.remembered.get(reader) ?? new Map<string, unknown>();
    this.remembered.set(reader, values);
    if (!values.has(file)) values.set(file, reader(file, this));
    return values.get(file) as Value;
  }

  /** `start`, and then all that it leads to. */
  reachable(start: string, next: Reader<readonly string[]>): string[] {
    const found = new Set([start]);
    for (const file of found) for (const other of this.read(file, next)) found.add(other);
    return [...found];
  }
}
