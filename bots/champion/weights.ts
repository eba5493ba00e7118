/** What the champion cares about, in points. */
export const Weights = {
  /** What a gain one turn later is worth. */
  patience: 0.955,
  /** Beyond its points: what a first extra bomb or a first extra cell of range will earn. Later ones earn less. */
  extraBomb: 200,
  extraRange: 40,
  /** Breaking a wall that hides a power-up, which anyone may then take. */
  reveal: 35,
  /** What is left of a power-up's worth for each turn by which an opponent can be there first. */
  lateness: 0.7,
  /** The least that is left of it, since the opponent may want something else. */
  lateFloor: 0.1,
  /** Keeps bombs in hand when they would gain nothing. */
  dropCost: 0.5,
  /** For each turn and each step away from the nearest thing worth having. */
  lootDistance: 0.6,
  preyDistance: 0.1,
  richness: 0.35,
  fade: 0.58,
  wall: 22,
  contestedReveal: 30,
  denial: 0.4,
  spareBomb: 12,
  spareCap: 2,
  crowding: 1.5,
  teamwork: 0.5,
  leaderCaution: 2,
  /** An opponent's death that pays us, and one that pays nobody while we lead. */
  kill: 500,
  removal: 0,
  /** An opponent that has to run from our blast. */
  pressure: 2,
  /** How much likelier an opponent is to stay than to take one given step. */
  inertia: 2,
  /** A move after which opponents can seal us in at once, and what is left of that for each more turn they need. */
  trapped: 2000,
  threatDecay: 0.4,
  /** How much a move is judged by the opponents' best reply, and not by their average one. */
  paranoia: 0.5,
  /** Chance, to break ties and stand-offs. */
  noise: 0.3,
  beamWidth: 50,
  beamDepth: 18,
  dropDepth: 10,
  threatDepth: 5,
  gangDepth: 2,
  threatNodes: 25000,
  credulity: 0.08,
  foresight: 0.6,
  reach: 5,
  chanceDepth: 4,
  chanceNodes: 8000,
  wariness: 2,
  chanceDecay: 0.85,
  boldness: 0.7,
  whim: 0.15,
  sureDecay: 0.75,
  blind: 1,
};
