import { createInterface } from 'node:readline';
import type { Command } from 'commander';
import { Environment } from '../referee/environment/environment.js';
import { addExamples, entryOption, sandboxOption, stallOption, timeoutOption, turnsOption } from './options.js';
import { outputDrained, printJson, printNote } from './output/output.js';

interface EnvFlags {
  timeout: number;
  turns: number;
  stall?: number;
  sandbox?: boolean;
  entry?: string;
  record?: string;
}

function warn(text: string): void {
  for (const line of `blastdeck: warning: ${text}`.split('\n')) printNote(line);
}

async function run(map: string, seats: string[], { timeout, turns, ...flags }: EnvFlags): Promise<void> {
  const environment = await Environment.open({ map, seats, timeoutMs: timeout, turnLimit: turns, ...flags, warn });
  if (process.stdin.isTTY) printNote('Type a request, such as {"reset": 1} or {"step": ["STAY"]}. Ctrl-C ends it.');
  try {
    for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
      printJson(await environment.answer(line));
      await outputDrained();
    }
  } finally {
    process.stdin.destroy();
    await environment.close();
  }
}

export function define(command: Command): void {
  command
    .summary('play episodes for a program that learns')
    .description(
      'Plays episodes until its input ends. It reads one JSON request a line, and answers each with one line.\n\n' +
        '{"reset": 7} starts an episode with that seed. {"step": ["MOVE LEFT"]} plays a turn, with a move for each agent in seat order. ' +
        'An agent has no clock. For an example that trains, run: blastdeck new python --learn',
    )
    .argument('<map>', 'a file, classic, small, duel, ten or generated')
    .argument('<seat...>', 'agent, or any bot')
    .addOption(turnsOption())
    .addOption(stallOption())
    .addOption(timeoutOption())
    .addOption(sandboxOption())
    .addOption(entryOption())
    .option('--record <folder>', 'keep a recording of each episode there')
    .action(run);
  addExamples(command, 'blastdeck env generated agent greedy', 'blastdeck env duel agent agent --turns 200');
}
