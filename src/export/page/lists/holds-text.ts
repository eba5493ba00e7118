const LETTERS = new Intl.Collator('en', { sensitivity: 'base' });

/** Whatever the case and the accents. A number must be whole: "Bot 1" is not in "Bot 12". */
export function holdsText(name: string, text: string): boolean {
  const [whole, part] = [name.normalize(), text.normalize()];
  const cutsNumber = (at: number): boolean => at > 0 && /^\d\d/.test(whole.slice(at - 1));
  for (let start = 0, end = part.length; end <= whole.length; start++, end++) {
    if (!cutsNumber(start) && !cutsNumber(end) && LETTERS.compare(whole.slice(start, end), part) === 0) return true;
  }
  return false;
}
