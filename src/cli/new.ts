import path from 'node:path';
import { type Command, Option } from 'commander';
import { createBot, starterLanguages } from '../referee/launch/new-bot.js';
import { STARTER_NAME } from '../repository/starters.js';
import { addExamples } from './options.js';
import { printLines } from './output/output.js';

function run(language: string, name: string, { search, learn }: { search?: boolean; learn?: boolean }): void {
  const bot = createBot(language, name, learn ? 'learn' : search ? 'search' : undefined);
  if (!learn) return printLines([`Created ${bot}. Play it with:`, `  blastdeck match classic ${bot} greedy`]);
  printLines([
    `Created ${bot}. It needs the Python packages numpy and gymnasium. Train it for a few minutes, then play it:`,
    `  ${process.platform === 'win32' ? 'py' : 'python3'} ${path.join(bot, 'train.py')}`,
    `  blastdeck match generated ${bot} random`,
  ]);
}

export function define(command: Command): void {
  const search = `a folder with a bot that searches ahead, and the game's engine in its language: ${starterLanguages('search')}`;
  const learn = `a folder with a Gymnasium environment, and a bot to train in it: ${starterLanguages('learn')}`;
  command
    .summary('start a bot of your own')
    .description('Copies a starter bot into the current folder. Never overwrites.')
    .argument('<language>', starterLanguages())
    .argument('[name]', "the bot's name, and its file's or folder's", STARTER_NAME)
    .option('--search', search)
    .addOption(new Option('--learn', learn).conflicts('search'))
    .action(run);
  addExamples(
    command,
    'blastdeck new python',
    'blastdeck new java Rocket --search',
    'blastdeck new python Pupil --learn',
  );
}
