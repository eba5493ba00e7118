import { plural } from '../../engine/text.js';
import type { Check } from '../../referee/check/check.js';

export interface CheckOptions {
  timeout: number;
  json?: boolean;
  sandbox?: boolean;
  entry?: string;
  class?: boolean;
  choices?: string;
  handOut?: string;
  bot?: string;
  jobs?: number;
}

export function checkLines({ name, ok, detail, fix, input }: Check): string[] {
  if (ok) return [`ok    ${name}${detail && ` (${detail})`}`];
  const why = [
    ...detail.split('\n'),
    ...(fix ? [`Likely fix: ${fix}`] : []),
    ...(input ? ['The input that broke it:'] : []),
  ];
  // The input is not indented, so that it can be copied as it is.
  return [`FAIL  ${name}`, ...why.map((line) => `      ${line}`), ...(input?.split('\n') ?? [])];
}

export function verdictLine(name: string, checks: readonly Check[]): string {
  const failed = checks.filter(({ ok }) => !ok).length;
  return failed === 0
    ? `${name} passes all ${checks.length} checks.`
    : `${name} fails ${plural(failed, 'check')}. Fix it, and check again.`;
}

/** The notes say which program was taken only where there was a choice. */
export function programLines(entry: string | null, notes: readonly string[]): string[] {
  const isTold = entry === null || notes.some((note) => note.includes(entry));
  return [...(isTold ? [] : [`Program: ${entry}`]), ...notes];
}
