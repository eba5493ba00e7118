import path from 'node:path';
import { readText } from '../../repository/files.js';
import { SOURCE_MEGABYTES } from './build.js';

export const C_MAIN: RegExp = /\bmain\s*\(/;

export function extensionOf(file: string): string {
  return path.extname(file).toLowerCase();
}

/** A Java, C or C++ source without its comments and strings. */
export function codeOf(file: string): string {
  return readText(file, SOURCE_MEGABYTES).replace(/"(?:[^"\\\n]|\\.){0,2000}"|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g, ' ');
}

export function wordsIn(code: string): Set<string> {
  return new Set(code.match(/[\p{L}\d_$]+/gu));
}
