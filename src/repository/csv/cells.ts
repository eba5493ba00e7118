/** A number kept as its file spelled it, which is written back without the guard that text gets. */
export interface Numeral {
  readonly numeral: string;
}

export type Cell = string | number | Numeral;

const FORMULA = /^'*[=+\-@]/;
const GUARDED_FORMULA = /^'+[=+\-@]/;

/** Keeps a spreadsheet from running text. Text that only looks guarded is guarded again, so this can be undone. */
export function guardFormula(text: string): string {
  return FORMULA.test(text) ? `'${text}` : text;
}

export function unguardFormula(cell: string): string {
  return GUARDED_FORMULA.test(cell) ? cell.slice(1) : cell;
}

export function looksNumeric(cell: string): boolean {
  return /^[+-]?[.,]?\d[\d.,]*(e[+-]?\d+)?%?$/i.test(cell);
}

const THOUSANDS_OR_FRACTION = /^[1-9]\d{0,2}[.,]\d{3}$/;
const UNGROUPED = /^(\d+)(?:[.,]0*)?$/;
const GROUPED = /^([1-9]\d{0,2}([.,' \u00a0\u202f])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,]0+)?$/;

/** `1.25E+02` as `125.`, when it spells out every digit. A spreadsheet's `1.23E+12` has rounded some away. */
function withoutExponent(cell: string): string {
  const [, units, fraction = '', exponent] = /^(\d)(?:[.,](\d+))?e\+?(\d+)$/i.exec(cell) ?? [];
  const shift = Number(exponent);
  return shift <= fraction.length ? `${units}${fraction.slice(0, shift)}.${fraction.slice(shift)}` : cell;
}

/** The whole number that a cell spells, or the end of a sentence that says why it spells none. */
export function parseWhole(cell: string): number | string {
  if (/^\d{1,15}$/.test(cell)) return Number(cell);
  if (cell.length > 64) return 'is too long for a number';
  const unsigned = cell.replace(/^\+/, '');
  if (THOUSANDS_OR_FRACTION.test(unsigned)) return 'is ambiguous: write it without a separator';
  const digits = (UNGROUPED.exec(withoutExponent(unsigned)) ?? GROUPED.exec(unsigned))?.[1].replace(/\D/g, '');
  if (digits !== undefined) {
    return Number.isSafeInteger(Number(digits)) ? Number(digits) : `is over the limit of ${Number.MAX_SAFE_INTEGER}`;
  }
  if (!looksNumeric(cell)) return 'is not a number';
  if (cell.startsWith('-')) return 'is negative';
  return /e/i.test(cell) ? 'may have lost digits in a spreadsheet: write it in full' : 'is not a whole number';
}
