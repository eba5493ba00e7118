/** A weight that `blastdeck tune champion --param CHAMPION_NAME=...` can set. */
function tunable(name: string, standard: number): number {
  const text = process.env[`CHAMPION_${name}`]?.trim();
  const value = text ? Number(text) : standard;
  if (!Number.isFinite(value)) throw new Error(`CHAMPION_${name} must be a number, not ${JSON.stringify(text)}`);
  return value;
}

/** What the champion cares about. The worths are in points, scaled by how much each thing helped in self-play. */
export const Weights = {
  /** What is left of a gain that comes one turn later. */
  patience: tunable('PATIENCE', 0.95) as number,

  // Farming.
  /** More than its 10 points, since it opens the way to others. */
  wall: tunable('WALL', 27) as number,
  /** Added for a wall that hides a power-up: when it is ours to take, and when an opponent can be there in time. */
  reveal: 35,
  contestedReveal: 15,
  /** Beyond its points: what a first extra bomb or cell of range will earn. Later ones earn less. */
  extraBomb: tunable('EXTRA_BOMB', 200) as number,
  extraRange: 40,
  /** The share added for taking a power-up just ahead of an opponent. */
  denial: 0.6,
  /** What is left of a power-up for each turn by which an opponent can be there first, and the least that is left. */
  lateness: 0.7,
  lateFloor: 0.1,
  /** Keeps a plan that still has a bomb in the beam beside those that have spent theirs. */
  spareBomb: 12,
  /** Keeps bombs in hand when they would gain nothing. */
  dropCost: 0.5,

  // Beyond the horizon, for each turn.
  /** For each step from the nearest loot or, with none left, from the nearest opponent. */
  lootDistance: 0.6,
  preyDistance: 0.08,
  /** For the mean worth of the cells around, each counting `fade` times as much as one a step nearer. */
  richness: 0.35,
  fade: 0.52,

  // Attack.
  /** An opponent that has to run from our blast. */
  pressure: 1,
  /** How much likelier an opponent is to stay than to take one given step. */
  inertia: 2,
  /** While there is loot: the share of an unsure trap that we count on, and what a turn's wait leaves of a sure one. */
  credulity: 0.04,
  foresight: 0.4,
  /** The share of a kill for a trap that the victim cannot get out of, and what each more turn leaves of that. */
  boldness: 0.8,
  chanceDecay: 0.85,

  // Defence.
  /** A move after which we can be sealed in at once. */
  trapped: tunable('TRAPPED', 1800) as number,
  /** What each more turn leaves of that: when the attacker must guess our steps, and when it need not. */
  threatDecay: 0.35,
  sureDecay: 0.75,
  /** What is left of a threat for each more opponent that has to join in. */
  teamwork: 0.6,
  /** How much a move is judged by the opponent's best reply, and not by its average one. */
  paranoia: 0.35,
  /** How much more a trap is feared when only one opponent is left and we lead. */
  leaderCaution: 2,

  // The standings.
  /** The most points that a turn of farming brings, for telling whether a gap can still be closed. */
  bestRate: 25,
  /** When only a kill can win: with fewer turns than this left, a trap is feared less, and at the end by this share. */
  huntTurns: 150,
  lastChance: 0.1,
  /** What is left of points that come after the match would stall. Somebody else may keep it going. */
  afterStall: 0.02,
  /** What it costs to drive one opponent into a blast that may be another's, unless we lead by more than a kill. */
  gift: 300,

  // Chance, from the seed.
  /** The most added to a move, to break ties and stand-offs. */
  noise: 0.3,
  /** The largest share by which a wall is liked more or less than another. */
  whim: 0.12,
} as const;

/** For the race of the last two players. Its values run from -1 for a sure loss to 1 for a sure win. */
export const RaceWeights = {
  /** A sure win, beside the points of `Weights`. */
  win: 600,
  /** From this far behind it is no race. */
  gap: 150,

  // What a line of play is worth.
  /** How far a win or a loss on the coming turn is believed, and what each more turn leaves of that. */
  certainty: 0.95,
  trust: 0.98,
  /** What is left of that beyond the horizon, where a later stop may still change it. */
  guess: 0.3,
  /** An ending that wins unless the opponent scores too: when it must step into a fire for that, and when not. */
  standoff: 0.3,
  draw: -0.2,
  /** When neither ends the match: the most that better farming counts for, and the edge that counts for half of it. */
  longRun: 0.7,
  clearEdge: 60,

  // What a stop is worth in the long run, in points.
  patience: tunable('RACE_PATIENCE', 0.93) as number,
  wall: tunable('RACE_WALL', 14) as number,
  revealBomb: 25,
  revealRange: 15,
  extraBomb: tunable('RACE_EXTRA_BOMB', 40) as number,
  extraRange: 10,
  /** The share added for each turn that a chain saves, and what another bomb that it hastens is taken to be worth. */
  chain: 0.03,
  link: 15,
  /** Only for the order in which stops are tried: what each turn to one leaves of it, and what a fire alone is worth. */
  haste: 0.85,
  fire: 0.3,

  // Choosing a move.
  /** How strongly each side is taken to prefer its better first stops. */
  sharpness: 6,
  /** Not searched further: a reply with less than this share, and an opening this far behind the best. */
  unlikely: 0.02,
  hopeless: 0.4,
  /** The share that we count on of what waiting for the opponent's choice would gain. */
  freedom: 0.2,
  /** For keeping all the good openings possible. */
  breadth: 0.01,
} as const;

/** How far the searches go. Depths are in turns. */
export const Effort = {
  beamWidth: 60,
  beamDepth: 18,
  /** A later drop would not go off within the plan. */
  dropDepth: 10,
  threatDepth: 5,
  /** For two opponents together. */
  gangDepth: 3,
  threatNodes: 30_000,
  chanceDepth: 4,
  chanceNodes: 8000,
  /** A node is a pair of routes. Growing a route by a stop takes as long as `junctionCost` of them. */
  raceNodes: 80_000,
  junctionCost: 50,
  /** With fewer left, another round would seldom be finished. */
  roundNodes: 60_000,
  /** The race is searched again and again, each time further. It stops at `leastHorizon` if the move is clear. */
  firstHorizon: 4,
  horizonStep: 2,
  leastHorizon: 10,
  lastHorizon: 36,
  /** The drops that are tried as a route's first stop, as its second, and later. */
  dropsByStop: [12, 8] as readonly number[],
  lateDrops: 6,
  pickups: 2,
  /** The drops that break nothing. One that no chain sets off is tried only if it is this near. */
  links: 2,
  fuseTurns: 2,
  /** How often each side answers the other's mix of first stops. */
  answerRounds: 6,
} as const;
