import { InputError } from '../errors.js';
import { quoted } from '../text.js';

/** Grades for bots that played, or the grades of the class's last and first. */
export type Scale =
  | { readonly kind: 'yardsticks'; readonly grades: ReadonlyMap<string, number> }
  | { readonly kind: 'spread'; readonly lowest: number; readonly highest: number };

/** A bot that fixes the grade for its rating. */
export interface ScalePoint {
  readonly name: string;
  readonly rating: number;
  readonly grade: number;
}

const GRADE = String.raw`\s*(\d{1,6}(?:\.\d+)?)\s*`;
const FORMS = 'write it as random=50,greedy=80,champion=100 or as 60..100';

export function parseScale(text: string): Scale {
  const [, lowest, highest] = (new RegExp(`^${GRADE}\\.\\.${GRADE}$`).exec(text) ?? []).map(Number);
  if (lowest >= highest) throw new InputError(`--scale ${quoted(text)}: the lower grade comes first`);
  if (lowest !== undefined) return { kind: 'spread', lowest, highest };
  const parts = [...text.matchAll(new RegExp(`([^=]+)=${GRADE}(?:,|$)`, 'gy'))];
  if (text === '' || parts.map(([part]) => part).join('') !== text)
    throw new InputError(`--scale ${quoted(text)}: ${FORMS}`);
  const grades = new Map(parts.map(([, name, grade]) => [name.trim().normalize('NFC'), Number(grade)]));
  if (grades.size < parts.length) throw new InputError(`--scale ${quoted(text)}: a bot is named twice`);
  if (grades.size < 2) throw new InputError(`--scale ${quoted(text)}: it takes two bots or more; ${FORMS}`);
  return { kind: 'yardsticks', grades };
}

/** From the lowest rating up. Refused if a better bot would get a lower grade. */
export function orderedYardsticks(points: readonly ScalePoint[]): ScalePoint[] {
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
  const top = { name: first.name, rating: first.rating, grade: highest };
  return last.rating === first.rating ? [top] : [{ name: last.name, rating: last.rating, grade: lowest }, top];
}

/** Straight between the points, which go from the lowest rating up, and flat beyond them. To two decimals. */
export function gradeFor(rating: number, points: readonly ScalePoint[]): number {
  const below = points.findLast((point) => point.rating <= rating);
  const above = points.find((point) => point.rating > rating);
  if (!below || !above) return (below ?? points[0]).grade;
  const share = (rating - below.rating) / (above.rating - below.rating);
  return Math.round(100 * (below.grade + share * (above.grade - below.grade))) / 100;
}
