/** How much each has to give up for all to fit in `room`, when the largest give first. */
export function excessOf(weights: Float64Array, room: number): Float64Array {
  let left = room;
  let ceiling = 0;
  for (const [rank, weight] of weights.toSorted().entries()) {
    ceiling = Math.min(weight, left / (weights.length - rank));
    left -= ceiling;
  }
  return weights.map((weight) => weight - ceiling);
}
