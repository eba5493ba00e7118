// The floor under any referee in Node: four bots are sent one fixed text, turn after turn, with no rules and no output.
import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';

const [inputFile, turnLimit, program, ...args] = process.argv.slice(2);
const input = readFileSync(inputFile);
const seats = Array.from({ length: 4 }, () => spawn(program, args, { stdio: ['pipe', 'pipe', 'ignore'] }));
let answers = 0;

function nextTurn() {
  const isOver = answers === seats.length * Number(turnLimit);
  for (const seat of seats) isOver ? seat.kill('SIGKILL') : seat.stdin.write(input);
}

for (const { stdout } of seats) {
  stdout.on('data', (bytes) => {
    if (bytes.at(-1) === 10 && ++answers % seats.length === 0) nextTurn();
  });
}
nextTurn();
