import { Effort, RaceWeights } from './weights.js';

export function meanOf(values: readonly number[], shares: readonly number[]): number {
  let sum = 0;
  for (let index = 0; index < values.length; index++) sum += values[index] * shares[index];
  return sum;
}

/** Shares that favour the higher values, without ruling out a mistake. */
function sharesBy(values: readonly number[]): number[] {
  const weights = values.map((value) => Math.exp(RaceWeights.sharpness * value));
  const total = weights.reduce((sum, weight) => sum + weight);
  return weights.map((weight) => weight / total);
}

/**
 * How likely each reply is, given our values: a row for each choice of ours, and a column for each reply. Both sides
 * choose at once, so they take turns to answer the other's mix, which tends to one that is hard to exploit.
 */
export function sharesOfReplies(rows: readonly (readonly number[])[]): number[] {
  const columns = rows[0].map((_, reply) => rows.map((row) => row[reply]));
  let theirs = columns.map(() => 1 / columns.length);
  for (let round = 1; round <= Effort.answerRounds; round++) {
    const ours = sharesBy(rows.map((row) => meanOf(row, theirs)));
    const answer = sharesBy(columns.map((column) => -meanOf(column, ours)));
    theirs = theirs.map((share, reply) => share + (answer[reply] - share) / round);
  }
  return theirs;
}
