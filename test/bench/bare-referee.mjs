// The floor under any referee in Node: new bots for each game are sent one fixed text, with no rules, files or output.
import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';

const [inputFile, games, players, turnLimit, program, ...args] = process.argv.slice(2);
const input = readFileSync(inputFile);

function play(onEnd) {
  const seats = Array.from({ length: Number(players) }, () =>
    spawn(program, args, { stdio: ['pipe', 'pipe', 'ignore'] }),
  );
  let answers = 0;
  function nextTurn() {
    const isOver = answers === seats.length * Number(turnLimit);
    for (const seat of seats) isOver ? seat.kill('SIGKILL') : seat.stdin.write(input);
    if (isOver) onEnd();
  }
  for (const { stdout } of seats) {
    stdout.on('data', (bytes) => {
      if (bytes.at(-1) === 10 && ++answers % seats.length === 0) nextTurn();
    });
  }
  nextTurn();
}

for (let game = 0; game < Number(games); game++) await new Promise(play);
