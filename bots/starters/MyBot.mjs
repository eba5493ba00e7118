// A blastdeck bot. It breaks walls and keeps out of blasts; make chooseMove smarter.
// Each turn it reads the state up to END, and prints one move. Anything else that it prints is its log.
// A line of the log that starts with @mark, @path, @heat or @plot is drawn on the dashboard.
import { createInterface } from 'node:readline';

const NAME = 'MyBot';
// It avoids a bomb once its count is this low. Try: blastdeck tune MyBot.mjs --param CAUTION=8:1..8
const CAUTION = Number(process.env.CAUTION ?? 8);
const STEPS = [
  { move: 'MOVE LEFT', dx: -1, dy: 0 },
  { move: 'MOVE RIGHT', dx: 1, dy: 0 },
  { move: 'MOVE UP', dx: 0, dy: -1 },
  { move: 'MOVE DOWN', dx: 0, dy: 1 },
];

// "P0 alfa Bomb:1/1 Range:1 Alive 0"
function parsePlayer(line) {
  const [, name, bombs, range, status, score] = line.split(' ');
  const [bombsInHand, maxBombs] = bombs.slice('Bomb:'.length).split('/').map(Number);
  return { name, bombsInHand, maxBombs, range: Number(range.slice('Range:'.length)), status, score: Number(score) };
}

// What stands between [ and ], such as "XBX" or "0;1;B28".
function parseCell(text, x, y) {
  const cell = { x, y, solid: false, breakable: false, powerUp: '', flare: 0, bomb: null, players: [] };
  for (const thing of text.trim().split(';')) {
    if (thing === '###') cell.solid = true;
    else if (thing[0] === 'X') Object.assign(cell, { breakable: true, powerUp: thing[1].replace('X', '') });
    else if (thing[0] === '+') cell.powerUp = thing[1];
    else if (thing[0] === 'F') cell.flare = Number(thing[1]);
    // The count is the last digit; the range before it can have two.
    else if (thing[0] === 'B') cell.bomb = { range: Number(thing.slice(1, -1)), count: Number(thing.at(-1)) };
    else if (thing !== '') cell.players.push(Number(thing));
  }
  return cell;
}

function parseState(lines) {
  const turn = Number(lines[0].split(' ')[1]);
  const count = Number(lines[1].split(' ')[1]);
  const players = lines.slice(2, 2 + count).map(parsePlayer);
  const parseRow = (row, y) =>
    row
      .slice(1, -1)
      .split('][')
      .map((text, x) => parseCell(text, x, y));
  return { turn, players, board: lines.slice(3 + count).map(parseRow) };
}

// The cells that a bomb on `origin` would cover.
function blast(board, origin, range) {
  const covered = [origin];
  for (const { dx, dy } of STEPS) {
    for (let distance = 1; distance <= range; distance++) {
      const cell = board[origin.y + dy * distance]?.[origin.x + dx * distance];
      if (!cell || cell.solid) break;
      covered.push(cell);
      if (cell.breakable) break;
    }
  }
  return covered;
}

// Shades each cell that a bomb will cover (the sooner, the brighter), and charts how many it avoids.
function drawDanger(board, danger) {
  const counts = new Map();
  for (const cell of board.flat().filter(({ bomb }) => bomb)) {
    for (const hit of blast(board, cell, cell.bomb.range)) {
      counts.set(hit, Math.min(cell.bomb.count, counts.get(hit) ?? 8));
    }
  }
  for (const [y, row] of board.entries()) {
    const values = row.map((cell) => (counts.has(cell) ? 9 - counts.get(cell) : '-'));
    if (row.some((cell) => counts.has(cell))) console.log(`@heat ${y} ${values.join(' ')}`);
  }
  console.log(`@plot danger ${danger.size}`);
}

function drawWalk(goal, cameFrom, color) {
  const walk = [goal];
  while (cameFrom.has(walk[0])) walk.unshift(cameFrom.get(walk[0]));
  console.log(`@path ${walk.map(({ x, y }) => `${x},${y}`).join(' ')} ${color}`);
  console.log(`@mark ${goal.x},${goal.y} ${color} goal`);
}

// The first move of a shortest walk to a cell that `isGoal` accepts, or null. With a color, it draws the walk.
function walkTo(board, start, isGoal, mayEnter, color) {
  const firstMoves = new Map([[start, 'STAY']]);
  const cameFrom = new Map();
  for (const [cell, firstMove] of firstMoves) {
    if (isGoal(cell)) {
      if (color) drawWalk(cell, cameFrom, color);
      return firstMove;
    }
    for (const { move, dx, dy } of STEPS) {
      const next = board[cell.y + dy]?.[cell.x + dx];
      if (!next || next.solid || next.breakable || next.bomb || next.flare === 2 || !mayEnter(next)) continue;
      if (firstMoves.has(next)) continue;
      firstMoves.set(next, cell === start ? move : firstMove);
      cameFrom.set(next, cell);
    }
  }
  return null;
}

function chooseMove({ players, board }, seat) {
  const me = players[seat];
  const cells = board.flat();
  const here = cells.find((cell) => cell.players.includes(seat));
  const bombs = cells.filter(({ bomb }) => bomb && bomb.count <= CAUTION);
  const danger = new Set(bombs.flatMap((cell) => blast(board, cell, cell.bomb.range)));
  const isSafe = (cell) => !danger.has(cell);
  drawDanger(board, danger);
  if (!isSafe(here)) {
    console.log(`fleeing from (${here.x},${here.y})`);
    return walkTo(board, here, isSafe, () => true, 'red') ?? 'STAY';
  }

  const isWorthBombing = (cell) => {
    const covered = blast(board, cell, me.range);
    if (!covered.some((hit) => hit.breakable && isSafe(hit))) return false;
    return walkTo(board, cell, (shelter) => !covered.includes(shelter), isSafe) !== null;
  };
  if (me.bombsInHand > 0 && isWorthBombing(here)) return 'DROP BOMB';
  return walkTo(board, here, (cell) => cell.powerUp !== '' || isWorthBombing(cell), isSafe, 'green') ?? 'STAY';
}

let lines = [];
for await (const line of createInterface({ input: process.stdin })) {
  if (line !== 'END') {
    lines.push(line);
    continue;
  }
  const state = parseState(lines);
  const seat = state.players.findIndex((player) => player.name === (process.env.BLASTDECK_NAME ?? NAME));
  if (seat < 0) throw new Error('no player has my name; set BLASTDECK_NAME');
  console.log(`>> ${chooseMove(state, seat)}`);
  lines = [];
}
