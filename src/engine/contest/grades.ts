import { InputError } from '../errors.js';
import { quoted } from '../text.js';
import { INTERVAL_ERRORS } from './ratings/ratings.js';

/** Grades for reference bots that played, or the grades of the class's last and first. */
export type Scale =
  | { readonly kind: 'references'; readonly grades: ReadonlyMap<string, number> }
  | { readonly kind: 'spread'; readonly lowest: number; readonly highest: number };

export interface Estimate {
  readonly rating: number;
  /** One standard error. */
  readonly uncertainty: number;
}

/** A bot that fixes the grade for its rating. */
export interface ScalePoint extends Estimate {
  readonly name: string;
  readonly grade: number;
}

/** Where only `words` are grades, from the lowest up, a grade is its word's place among them, from 0. */
export function parseScale(text: string, words?: readonly string[]): Scale {
  const [low, high] = words ? [words[0], words.at(-1)] : [60, 100];
  const forms = words
    ? `the assignment's grades are ${words.map(quoted).join(', ')}; write it as "random=${low},champion=${high}" or as "${low}..${high}"`
    : 'write it as random=50,greedy=80,champion=100 or as 60..100';
  const refusal = (cause: string): InputError => new InputError(`--scale ${quoted(text)}: ${cause}`);
  const gradeIn = (part: string = ''): number => {
    const word = part.trim().normalize('NFC').toLowerCase();
    const place = words?.findIndex((one) => one.normalize('NFC').toLowerCase() === word);
    const grade = place ?? (/^\d{1,6}(\.\d+)?$/.test(word) ? Number(word) : -1);
    if (grade < 0) throw refusal(forms);
    return grade;
  };
  if (!text.includes('=')) {
    const [lowest, highest] = [0, 1].map((end) => gradeIn(/^(.*?)\.\.(.*)$/s.exec(text)?.[end + 1]));
    if (lowest >= highest) throw refusal('the lower grade comes first');
    return { kind: 'spread', lowest, highest };
  }
  const parts = [...text.matchAll(/([^=]+)=([^,]*)(?:,|$)/gy)];
  if (parts.map(([part]) => part).join('') !== text) throw refusal(forms);
  const grades = new Map(parts.map(([, name, grade]) => [name.trim().normalize('NFC'), gradeIn(grade)]));
  if (grades.size < parts.length) throw refusal('a bot is named twice');
  if (grades.size < 2) throw refusal(`it takes two bots or more; ${forms}`);
  return { kind: 'references', grades };
}

/** From the lowest rating up. Refused if a better bot would get a lower grade. */
export function orderedReferences(points: readonly ScalePoint[]): ScalePoint[] {
  const ordered = points.toSorted((a, b) => a.grade - b.grade || a.rating - b.rating);
  for (const [index, above] of ordered.entries()) {
    const below = ordered[index - 1];
    if (!below || below.grade === above.grade || below.rating < above.rating) continue;
    throw new InputError(
      `--scale gives ${above.name} a higher grade than ${below.name}, but its rating is not higher ` +
        `(${above.rating} against ${below.rating}). Take one of them out of the scale, or play more games with --amend.`,
    );
  }
  return ordered;
}

/** The last and the first of a class that is not empty. */
export function spreadOver(
  bots: readonly Omit<ScalePoint, 'grade'>[],
  { lowest, highest }: { lowest: number; highest: number },
): ScalePoint[] {
  const ordered = bots.toSorted((a, b) => a.rating - b.rating);
  const [last, first] = [ordered[0], ordered[ordered.length - 1]];
  const top = { ...first, grade: highest };
  return last.rating === first.rating ? [top] : [{ ...last, grade: lowest }, top];
}

export function toHundredths(value: number): number {
  return Math.round(100 * value + 1e-7) / 100;
}

/** One rating for bots that are the same program, from the games of them all. */
export function pooled(copies: readonly (Estimate & { readonly games: number })[]): Estimate {
  const games = copies.reduce((sum, copy) => sum + copy.games, 0);
  return {
    rating: toHundredths(copies.reduce((sum, copy) => sum + (copy.games / games) * copy.rating, 0)),
    uncertainty: Math.hypot(...copies.map((copy) => (copy.games / games) * copy.uncertainty)),
  };
}

/** The points on both sides of a rating, and how far it is from the first to the second. Beyond them, one twice. */
function placeOf(rating: number, points: readonly ScalePoint[]): [below: ScalePoint, above: ScalePoint, share: number] {
  const below = points.findLast((point) => point.rating <= rating) ?? points[0];
  const above = points.find((point) => point.rating > rating) ?? below;
  return [below, above, below === above ? 0 : (rating - below.rating) / (above.rating - below.rating)];
}

/** Straight between the points, which go from the lowest rating up, and flat beyond them. To two decimals. */
export function gradeFor(rating: number, points: readonly ScalePoint[]): number {
  const [below, above, share] = placeOf(rating, points);
  return toHundredths(below.grade + share * (above.grade - below.grade));
}

/** Where the grade of endless games lies, 95% of the time. The points' own ratings are uncertain too. */
export function gradeInterval(
  { rating, uncertainty }: Estimate,
  points: readonly ScalePoint[],
): [low: number, high: number] {
  const [below, above, share] = placeOf(rating, points);
  const margin = INTERVAL_ERRORS * Math.hypot(uncertainty, (1 - share) * below.uncertainty, share * above.uncertainty);
  return [gradeFor(rating - margin, points), gradeFor(rating + margin, points)];
}
