import type { ContestSize, Lineup } from './tables.js';

/** A bot's place in one game. It sits in two rows, its game's and its stint's, and needs the same free seat in both. */
interface Booking {
  readonly bot: number;
  readonly game: Seats;
  readonly stint: Seats;
}

type Seats = (Booking | undefined)[];

/** Cuts a bot's games into stints of one game a seat, keeping each stint on one map where there are enough. */
function stintsOf(games: readonly number[], tables: readonly Lineup[], { players, maps }: ContestSize): number[][] {
  const byMap = Array.from({ length: maps }, (_, map) => games.filter((game) => tables[game].map === map));
  const leftovers = byMap.flatMap((onMap) => onMap.splice(onMap.length - (onMap.length % players)));
  const ordered = [...byMap.flat(), ...leftovers];
  return Array.from({ length: Math.ceil(ordered.length / players) }, (_, stint) =>
    ordered.slice(stint * players, (stint + 1) * players),
  );
}

function place(booking: Booking, seat: number, holder: Booking | undefined): void {
  booking.game[seat] = holder;
  booking.stint[seat] = holder;
}

/** König's edge colouring: frees a seat in the game by exchanging two seats along the chain of bookings that hold them. */
function book(booking: Booking): void {
  const seats = [booking.stint.indexOf(undefined), booking.game.indexOf(undefined)];
  const chain: Booking[] = [];
  for (let link = booking.game[seats[0]]; link; ) {
    chain.push(link);
    link = chain.length % 2 === 1 ? link.stint[seats[1]] : link.game[seats[0]];
  }
  for (const [index, link] of chain.entries()) place(link, seats[index % 2], undefined);
  for (const [index, link] of chain.entries()) place(link, seats[1 - (index % 2)], link);
  place(booking, seats[0], booking);
}

/** Orders each table's bots by seat, so that no bot has one seat twice more than another. */
export function evenSeats(tables: readonly Lineup[], size: ContestSize): Lineup[] {
  const emptySeats = (): Seats => new Array(size.players).fill(undefined);
  const seated = tables.map(emptySeats);
  const gamesOf = Array.from({ length: size.bots }, (): number[] => []);
  for (const [game, { bots }] of tables.entries()) for (const bot of bots) gamesOf[bot].push(game);
  for (const [bot, games] of gamesOf.entries()) {
    for (const stintGames of stintsOf(games, tables, size)) {
      const stint = emptySeats();
      for (const game of stintGames) book({ bot, game: seated[game], stint });
    }
  }
  return tables.map(({ map }, game) => ({ map, bots: seated[game].map((booking) => (booking as Booking).bot) }));
}
