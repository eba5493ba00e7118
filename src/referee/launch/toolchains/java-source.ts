import path from 'node:path';
import { namesIn } from '../../../repository/files.js';
import { type Code, captures, type FileSet, readCode, wordsIn } from '../sources/code.js';
import { extensionOf, stemOf } from '../sources/files.js';
import { packageRoot } from './java-runtime.js';

// What a Java source declares and uses, whatever its file is called.

export const JAVA_MAIN: RegExp = /\bvoid\s+main\s*\(/;
export const RESERVED_WORDS: string[] =
  `abstract assert boolean break byte case catch char class const continue default do double else enum extends
  false final finally float for goto if implements import instanceof int interface long native new null package permits private
  protected public record return sealed short static strictfp super switch synchronized this throw throws transient true try var
  void volatile while yield java`.split(/\s+/);
const LANDMARKS =
  /[{}]|\bpublic\b|(?<!\.)\b(?:class|interface|enum|record)\s+([\p{L}_$][\p{L}\d_$]*)|\bvoid\s+main\s*\(/gu;

export interface JavaUnit {
  readonly code: Code;
  /** Empty for none. */
  readonly packageName: string;
  /** Nested ones too. */
  readonly types: ReadonlySet<string>;
  readonly outerTypes: readonly string[];
  /** Java wants the file named after it. */
  readonly publicType?: string;
  /** The outer type to start. */
  readonly mainType: string;
  /** Its `main` is in no class. Java then makes the whole file one class, with the file's name. */
  readonly isCompact: boolean;
}

export function isJava(file: string): boolean {
  return extensionOf(file) === '.java';
}

export function readUnit(file: string): JavaUnit {
  const code = readCode(file, 'c');
  const types = new Set<string>();
  const [outerTypes, withMain]: string[][] = [[], []];
  let publicType: string | undefined;
  let [depth, isPublic, hasBareMain, isBalanced] = [0, false, false, true];
  for (const [landmark, type] of code.bare.matchAll(LANDMARKS)) {
    isBalanced &&= depth >= 0;
    if (landmark === '{' || landmark === '}') depth += landmark === '{' ? 1 : -1;
    else if (landmark === 'public') isPublic ||= depth === 0;
    else if (type === undefined && depth === 0) hasBareMain = true;
    else if (type === undefined) withMain.push(...(depth === 1 ? outerTypes.slice(-1) : []));
    else {
      types.add(type);
      if (depth === 0) outerTypes.push(type);
      if (depth === 0 && isPublic) publicType ??= type;
    }
  }
  if (hasBareMain && isBalanced && depth === 0) {
    const name = stemOf(file).replace(/[^\p{L}\d_$]/gu, '_');
    const mainType = /^(\d|_$)/.test(name) || types.has(name) || RESERVED_WORDS.includes(name) ? `_${name}` : name;
    return { code, packageName: '', types, outerTypes: [], publicType: mainType, mainType, isCompact: true };
  }
  const starters = withMain.length > 0 ? withMain : outerTypes;
  const mainType =
    [stemOf(file), publicType].find((type) => type && starters.includes(type)) ?? starters[0] ?? stemOf(file);
  const packageName = /^\s*package\s+([\p{L}\d_$.]+)\s*;/u.exec(code.bare)?.[1] ?? '';
  return { code, packageName, types, outerTypes, publicType, mainType, isCompact: false };
}

/** The packages that a unit names, in imports or in full names. */
function packagesNamedBy({ code }: JavaUnit): Set<string> {
  const dotted = code.bare.match(/(?<![\w.])\w{1,100}(?:\.\w{1,100}){0,20}\.[\w*]/g) ?? [];
  return new Set(
    dotted
      .flatMap((name) => name.split('.').map((_, length, parts) => parts.slice(0, length).join('.')))
      .filter(Boolean),
  );
}

function declarersByType(_: string, files: FileSet): Map<string, string[]> {
  const declarers = new Map<string, string[]>();
  for (const file of files.listed?.filter(isJava) ?? [])
    for (const type of files.read(file, readUnit).outerTypes)
      declarers.set(type, [...(declarers.get(type) ?? []), file]);
  return declarers;
}

/** By the name of each type that a file may use: the file that best declares it. */
function typesUsedBy(file: string, files: FileSet): Map<string, string> {
  const unit = files.read(file, readUnit);
  const words = wordsIn(unit.code.bare);
  const packages = packagesNamedBy(unit).add(unit.packageName);
  const used = new Map<string, string>();
  if (!files.listed) {
    const root = packageRoot(file, unit.packageName);
    for (const folder of [...[...packages].map((name) => path.join(root, ...name.split('.'))), path.dirname(file)])
      for (const name of namesIn(folder).filter((other) => isJava(other) && words.has(stemOf(other))))
        if (files.has(path.join(folder, name))) used.set(stemOf(name), path.join(folder, name));
    return used;
  }
  for (const word of words) {
    const declarers = files.read(files.root, declarersByType).get(word) ?? [];
    const closeness = (other: string): number =>
      2 * Number(path.dirname(other) === path.dirname(file)) + Number(stemOf(other) === word);
    const visible = declarers.filter((other) => packages.has(files.read(other, readUnit).packageName));
    if (visible.length > 0) used.set(word, visible.sort((a, b) => closeness(b) - closeness(a))[0]);
  }
  return used;
}

/** Where a resource that a source asks for may be. */
export function resourcesOf(file: string, { code, packageName }: JavaUnit): { name: string; file: string }[] {
  const root = packageRoot(file, packageName);
  return captures(code.text, /\bgetResource(?:AsStream)?\s*\(\s*"([^"\n]+)"/g).flatMap((name) => [
    {
      name: path.join(name.startsWith('/') ? '' : packageName.replaceAll('.', '/'), name),
      file: path.join(path.dirname(file), name),
    },
    { name, file: path.join(root, name) },
  ]);
}

/** The entry, the sources that declare a type it needs, and their resources. An old copy or a test is skipped. */
export function javaPartsOf(entry: string, files: FileSet): string[] {
  const sources = new Set([entry]);
  const declared = new Set<string>();
  const fullName = (source: string, type: string): string => `${files.read(source, readUnit).packageName}.${type}`;
  const take = (source: string): void => {
    sources.add(source);
    for (const type of files.read(source, readUnit).outerTypes) declared.add(fullName(source, type));
  };
  take(entry);
  for (const source of sources) {
    const { types } = files.read(source, readUnit);
    const used = [...files.read(source, typesUsedBy)].filter(([type]) => !types.has(type));
    // Files that are named after their type go first, since they may declare the other types too.
    used.sort(([a, fileA], [b, fileB]) => Number(stemOf(fileB) === b) - Number(stemOf(fileA) === a));
    for (const [type, declarer] of used) if (!declared.has(fullName(declarer, type))) take(declarer);
  }
  const resources = [...sources].flatMap((source) => resourcesOf(source, files.read(source, readUnit)));
  return [...new Set([...sources, ...resources.map(({ file }) => file).filter(files.has)])];
}
