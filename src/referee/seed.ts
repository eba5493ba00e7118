/** The seed of a run that was not given one: short enough to read off the screen and type again. */
export function freshSeed(): number {
  return 1 + Math.floor(Math.random() * 999_999);
}
