// Large results folders, written without running a bot.
import fs from 'node:fs';
import path from 'node:path';
import { Match } from '../../dist/src/engine/bomber/match.js';
import { Move } from '../../dist/src/engine/bomber/move.js';
import { step } from '../../dist/src/engine/bomber/turn.js';
import { Random } from '../../dist/src/engine/random.js';
import { forecastBlasts, isSurvivable } from '../../dist/src/index.js';
import { formatTable } from '../../dist/src/repository/csv/format.js';
import { readMap } from '../../dist/src/repository/maps.js';
import { formatHeader, formatTurn } from '../../dist/src/repository/recordings/format.js';
import { TournamentFolder } from '../../dist/src/repository/tournaments/folder.js';
import { gameCellsFor, gameTitles, recordingName } from '../../dist/src/repository/tournaments/games-table.js';

const TURN_LIMIT = 300;
const DISTINCT_GAMES = 8;

/** A game of players that move at random, but not to their death. `lines` are its recording's, a turn each. */
export function madeUpGame(seed, players, turnLimit = TURN_LIMIT) {
  const names = Array.from({ length: players }, (_, seat) => `bot${seat}`);
  const match = new Match({ map: readMap(players > 4 ? 'ten' : 'classic'), names, seed, turnLimit, firstTurn: 0 });
  const [state, random, lines] = [match.timeline.latest, new Random(seed), []];
  const survives = (seat, move) => {
    const next = state.clone();
    step(
      next,
      names.map((_, other) => (other === seat ? move : Move.Stay)),
    );
    return next.isAlive(seat) && isSurvivable(forecastBlasts(next), next.position[seat]);
  };
  const choose = (seat) => Array.from({ length: 12 }, () => random.between(0, 5)).find((move) => survives(seat, move));
  while (!match.finished) {
    const moves = names.map((_, seat) => (state.isAlive(seat) ? (choose(seat) ?? Move.Stay) : Move.None));
    const played = { moves, times: names.map(() => 1.5), faults: [] };
    lines.push(formatTurn(state, played));
    match.add(played);
  }
  return { match, lines };
}

/** A finished tournament in version 1 of the format. Its games are a few, over and over. Gives its manifest. */
export function writeTournament(folder, { bots, players, games, recordings = true }) {
  const stored = {
    ...{ format: 'blastdeck-tournament', version: 1, seed: 7, games, players, timeoutMs: 1000, turnLimit: TURN_LIMIT },
    ...{ sandbox: false, shard: null, maps: ['generated'], leftOut: [], request: { from: '.', bots: [], maps: [] } },
    bots: Array.from({ length: bots }, (_, bot) => ({ name: `student-${bot}`, fingerprint: `${bot}` })),
  };
  fs.mkdirSync(path.join(folder, 'recordings'), { recursive: true });
  fs.writeFileSync(path.join(folder, 'tournament.json'), JSON.stringify(stored));
  fs.rmSync(path.join(folder, 'games.csv'), { force: true });
  const { manifest, format } = new TournamentFolder(folder);
  const samples = Array.from({ length: DISTINCT_GAMES }, (_, seed) => madeUpGame(seed, players));
  const results = format.games.map((pairing) => {
    const { match, lines } = samples[pairing.game % DISTINCT_GAMES];
    const recording = () => formatHeader({ ...match.setup, seed: pairing.seed }) + lines.join('');
    if (recordings) fs.writeFileSync(path.join(folder, recordingName(pairing.game)), recording());
    const { turns, latest } = match.timeline;
    return { ...pairing, turns, seats: Array.from(latest.score, (points) => ({ points, fault: null })) };
  });
  fs.writeFileSync(
    path.join(folder, 'games.csv'),
    formatTable(gameTitles(manifest, format), results.map(gameCellsFor(manifest, format)), ','),
  );
  return manifest;
}
