// Not ml-matrix: it is four times slower for 1,000 bots, and cannot pause for a screen.
import type { Steps } from '../../steps.js';

/** Square, by row. */
export type Matrix = Float64Array[];

export function zeros(size: number): Matrix {
  return Array.from({ length: size }, () => new Float64Array(size));
}

export function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let index = 0; index < a.length; index++) sum += a[index] * b[index];
  return sum;
}

export function addScaled(target: Float64Array, source: Float64Array, factor: number): void {
  for (let index = 0; index < target.length; index++) target[index] += factor * source[index];
}

/** Gauss-Jordan, in place. The matrix must be positive definite, which spares the search for pivots. */
export function* invert(matrix: Matrix): Steps<void> {
  for (const [column, pivotRow] of matrix.entries()) {
    const pivot = pivotRow[column];
    pivotRow[column] = 1;
    for (let index = 0; index < pivotRow.length; index++) pivotRow[index] /= pivot;
    for (const row of matrix) {
      if (row === pivotRow) continue;
      const factor = row[column];
      row[column] = 0;
      addScaled(row, pivotRow, -factor);
    }
    yield;
  }
}

/** `outer` times the symmetric `inner` times the transpose of `outer`. */
export function* sandwich(outer: Matrix, inner: Matrix): Steps<Matrix> {
  const product = zeros(outer.length);
  for (const [row, left] of outer.entries()) {
    const half = left.map((_, column) => dot(left, inner[column]));
    for (let column = 0; column <= row; column++) {
      product[row][column] = dot(half, outer[column]);
      product[column][row] = product[row][column];
    }
    yield;
  }
  return product;
}

const SOLVED = 1e-12;

/** The x for which `times(x)` is `target`, by conjugate gradients. `diagonal` is that of the matrix behind `times`. */
export function* solve(
  times: (vector: Float64Array) => Float64Array,
  diagonal: Float64Array,
  target: Float64Array,
): Steps<Float64Array> {
  const solution = new Float64Array(target.length);
  const rest = target.slice();
  const scaledRest = (): Float64Array => rest.map((value, index) => value / diagonal[index]);
  let direction = scaledRest();
  let size = dot(rest, direction);
  for (const enough = size * SOLVED; size > enough; ) {
    const change = times(direction);
    const length = size / dot(direction, change);
    addScaled(solution, direction, length);
    addScaled(rest, change, -length);
    const next = scaledRest();
    const nextSize = dot(rest, next);
    addScaled(next, direction, nextSize / size);
    [direction, size] = [next, nextSize];
    yield;
  }
  return solution;
}
