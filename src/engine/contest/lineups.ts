import type { Random } from '../random.js';
import { type ContestSize, Draw, type Lineup } from './draw.js';

/** Counted in swaps weighed, not in time, so that every machine makes the same schedule. */
const SEARCH_EFFORT = 12_000_000;
const PARTNERS_WEIGHED = 2000;
const CANDIDATES_WEIGHED = 100;
const MAX_SWEEPS = 400;

/** Fills each game with the bots that have played least, and among those the ones that know it least. */
function deal(draw: Draw, random: Random): void {
  const { met, seats } = draw;
  const { bots, players } = draw.size;
  const everyone = Array.from({ length: bots }, (_, bot) => bot);
  const lastGame = new Int32Array(bots).fill(-1);
  // Those from `next` on are waiting. Up to `weighed`, their familiarity with the game so far is known.
  const waiting = new Int32Array(bots);
  const familiarity = new Int32Array(bots);
  let next = bots;
  for (let game = 0; game < draw.games; game++) {
    const first = game * players;
    for (let seat = first, weighed = 0; seat < first + players; seat++) {
      if (next === bots) {
        waiting.set(random.shuffled(everyone));
        next = weighed = 0;
      }
      const end = Math.min(bots, next + CANDIDATES_WEIGHED);
      const [mapRow, latestRow] = [draw.mapRow(game), seat > first ? draw.botRow(seats[seat - 1]) : 0];
      let chosen = next;
      for (let place = next, least = Infinity; place < end; place++) {
        const bot = waiting[place];
        let sum = place < weighed ? familiarity[bot] + met[latestRow + bot] : met[mapRow + bot];
        if (place >= weighed)
          for (let other = first; other < seat; other++) sum += met[draw.botRow(seats[other]) + bot];
        familiarity[bot] = sum;
        if (sum >= least || lastGame[bot] === game) continue;
        least = sum;
        chosen = place;
      }
      seats[seat] = waiting[chosen];
      lastGame[seats[seat]] = game;
      waiting.copyWithin(next + 1, next++, chosen);
      weighed = end;
    }
    draw.count(game, 1);
  }
}

/** Trades a seat's bot for the best one in some other games. An equal trade is made too: it gets the search off a plateau. */
function trade(draw: Draw, from: number, seat: number, sampleSize: number, random: Random): void {
  const { met, seats } = draw;
  const { bots, players } = draw.size;
  const here = draw.botsIn(from);
  const bot = here[seat];
  const [botRow, fromMap] = [draw.botRow(bot), draw.mapRow(from)];
  // By bot: 1 if it is in this game, and how much of this game it has seen.
  const isHere = new Uint8Array(bots);
  const seenHere = met.slice(fromMap, fromMap + bots);
  for (const own of here) {
    isHere[own] = 1;
    for (let other = 0; other < bots; other++) seenHere[other] += met[draw.botRow(own) + other];
  }
  let [bestCost, bestSeat] = [1, -1];
  for (let tried = 0; tried < sampleSize; tried++) {
    const to = random.between(0, draw.games - 1);
    const [first, toMap] = [to * players, draw.mapRow(to)];
    const end = first + players;
    // Half the change in the sum of squares. Bots that are in both games cancel out.
    let shared = met[toMap + bot] - seenHere[bot] + 2 * (players - 1 + Number(toMap !== fromMap));
    for (let other = first; other < end; other++)
      shared += seats[other] === bot ? Infinity : met[botRow + seats[other]] - 2 * isHere[seats[other]];
    for (let place = first; place < end && shared < Infinity; place++) {
      const partner = seats[place];
      if (isHere[partner]) continue;
      let cost = shared + seenHere[partner] - met[toMap + partner] - 2 * met[botRow + partner];
      for (let other = first, row = draw.botRow(partner); other < end; other++) cost -= met[row + seats[other]];
      if (cost >= bestCost) continue;
      bestCost = cost;
      bestSeat = place;
    }
  }
  if (bestSeat < 0) return;
  const games = [from, Math.floor(bestSeat / players)];
  for (const game of games) draw.count(game, -1);
  here[seat] = seats[bestSeat];
  seats[bestSeat] = bot;
  for (const game of games) draw.count(game, 1);
}

function evenOut(draw: Draw, random: Random): void {
  const { games, seats } = draw;
  const { bots, players } = draw.size;
  const sampleSize = Math.min(games, Math.ceil(PARTNERS_WEIGHED / players));
  let effort = 0;
  for (let sweep = 0, isEven = false; !isEven && sweep < MAX_SWEEPS; sweep++) {
    const isUneven = draw.unevennessTest();
    isEven = true;
    effort += bots ** 2 + games;
    for (let game = 0; game < games; game++) {
      for (let seat = 0; seat < players; seat++) {
        if (!isUneven(seats[game * players + seat], game)) continue;
        isEven = false;
        trade(draw, game, seat, sampleSize, random);
        effort += sampleSize * players ** 2;
        if (effort > SEARCH_EFFORT) return;
      }
    }
  }
}

/** Games in which the bots' numbers of games differ by at most one, with opponents and maps evened out by a search. */
export function evenLineups(size: ContestSize, games: number, random: Random): Lineup[] {
  const draw = new Draw(size, games);
  deal(draw, random);
  evenOut(draw, random);
  return Array.from({ length: games }, (_, game) => ({ map: game % size.maps, bots: Array.from(draw.botsIn(game)) }));
}
