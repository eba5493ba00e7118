export const MAX_SEED = 0xffff_ffff;

const GOLDEN_GAMMA = 0x9e37_79b9;

/** MurmurHash3's finaliser: every bit of the input affects every bit of the output. */
function scramble(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x85eb_ca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2_ae35);
  return (bits ^ (bits >>> 16)) >>> 0;
}

/** A seed of its own for one part of a run (a seat, a game). It fits a Java `int`, since bots parse it. */
export function deriveSeed(seed: number, ...parts: number[]): number {
  return parts.reduce((mixed, part) => scramble(mixed + Math.imul(part + 1, GOLDEN_GAMMA)), scramble(seed)) >>> 1;
}

/** Seeded randomness. `new Random(other.state)` carries on exactly where `other` stands. */
export class Random {
  state: number;

  constructor(seed: number) {
    this.state = seed >>> 0;
  }

  /** From 0 up to, but not including, 1. */
  fraction(): number {
    this.state = (this.state + GOLDEN_GAMMA) >>> 0;
    return scramble(this.state) / 2 ** 32;
  }

  /** A whole number, both ends included. */
  between(lowest: number, highest: number): number {
    return lowest + Math.floor(this.fraction() * (highest - lowest + 1));
  }

  /** Normally distributed, with mean 0 and standard deviation 1. */
  bellCurve(): number {
    return Math.sqrt(-2 * Math.log(1 - this.fraction())) * Math.cos(2 * Math.PI * this.fraction());
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.between(0, choices.length - 1)];
  }

  shuffled<T>(items: readonly T[]): T[] {
    const result = [...items];
    for (let last = result.length - 1; last > 0; last--) {
      const other = this.between(0, last);
      [result[last], result[other]] = [result[other], result[last]];
    }
    return result;
  }
}
