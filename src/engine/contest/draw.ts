/** Who meets in one game, and where. Bots and maps are indexes. */
export interface Lineup {
  readonly map: number;
  readonly bots: number[];
  /** Games of one deal share their seed. Without it, a game has its own. */
  readonly deal?: number;
}

export interface ContestSize {
  readonly bots: number;
  readonly players: number;
  readonly maps: number;
}

/**
 * The games of a schedule, and how often each bot has met each other bot and each map: the smaller the sum of the
 * squares of those counts, the more even. All is in flat arrays, since opening a large tournament waits for this.
 */
export class Draw {
  /** `players` bots for each game. */
  readonly seats: Int32Array;
  /** A row for each bot and then for each map, with a count for each bot. */
  readonly met: Int32Array;

  constructor(
    readonly size: ContestSize,
    readonly games: number,
  ) {
    this.seats = new Int32Array(games * size.players);
    this.met = new Int32Array((size.bots + size.maps) * size.bots);
  }

  botRow(bot: number): number {
    return bot * this.size.bots;
  }

  /** The maps take turns. */
  mapRow(game: number): number {
    return (this.size.bots + (game % this.size.maps)) * this.size.bots;
  }

  botsIn(game: number): Int32Array {
    return this.seats.subarray(game * this.size.players, (game + 1) * this.size.players);
  }

  count(game: number, change: number): void {
    const { met, seats } = this;
    const first = game * this.size.players;
    const end = first + this.size.players;
    for (let seat = first; seat < end; seat++) {
      met[this.mapRow(game) + seats[seat]] += change;
      for (let other = first; other < end; other++)
        if (other !== seat) met[this.botRow(seats[seat]) + seats[other]] += change;
    }
  }

  /** Gives a test of whether a bot has had some opponent or the map of a game twice more than another, as of now. */
  unevennessTest(): (bot: number, game: number) => boolean {
    const { met } = this;
    const { bots, maps } = this.size;
    const [rarestBot, rarestMap] = [new Int32Array(bots).fill(this.games), new Int32Array(bots).fill(this.games)];
    for (let row = 0; row < bots + maps; row++) {
      const rarest = row < bots ? rarestBot : rarestMap;
      for (let bot = 0; bot < bots; bot++) if (bot !== row) rarest[bot] = Math.min(rarest[bot], met[row * bots + bot]);
    }
    return (bot, game) =>
      met[this.mapRow(game) + bot] > rarestMap[bot] + 1 ||
      this.botsIn(game).some((other) => met[this.botRow(bot) + other] > rarestBot[bot] + 1);
  }
}
