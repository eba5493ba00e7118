/** What the champion cares about, in points. */
export const Weights = {
  /** What a gain one turn later is worth. */
  patience: 0.93,
  /** Beyond its points: what a first extra bomb or a first extra cell of range will earn. Later ones earn less. */
  extraBomb: 90,
  extraRange: 40,
  /** Breaking a wall that hides a power-up, which anyone may then take. */
  reveal: 25,
  /** What is left of a power-up's worth for each turn by which an opponent can be there first. */
  lateness: 0.6,
  /** The least that is left of it, since the opponent may want something else. */
  lateFloor: 0.2,
  /** Keeps bombs in hand when they would gain nothing. */
  dropCost: 1,
  /** For each turn and each step away from the nearest thing worth having. */
  distance: 0.1,
  /** An opponent's death that pays us, and one that pays nobody while we lead. */
  kill: 500,
  removal: 150,
  /** An opponent that has to run from our blast. */
  pressure: 6,
  /** How much likelier an opponent is to stay than to take one given step. */
  inertia: 2,
  /** A move after which opponents can seal us in at once, and what is left of that for each more turn they need. */
  trapped: 1500,
  trapDecay: 0.4,
  /** How much a move is judged by the opponents' best reply, and not by their average one. */
  paranoia: 0.5,
  /** Chance, to break ties and stand-offs. */
  noise: 0.3,
  beamWidth: 40,
  beamDepth: 16,
  dropDepth: 12,
  threatDepth: 4,
  gangDepth: 2,
  threatNodes: 12000,
};
