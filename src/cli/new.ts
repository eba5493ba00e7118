import type { Command } from 'commander';
import { createBot, STARTER_LANGUAGES } from '../referee/launch/new-bot.js';
import { STARTER_NAME } from '../repository/starters.js';
import { addExamples } from './options.js';
import { printLines } from './output.js';

export function define(command: Command): void {
  command
    .summary('start a bot of your own')
    .description('Copies a starter bot into the current folder. Never overwrites.')
    .argument('<language>', STARTER_LANGUAGES)
    .argument('[name]', "the bot's name, and its file's", STARTER_NAME)
    .action((language: string, name: string) => {
      const file = createBot(language, name);
      printLines([`Created ${file}. Play it with:`, `  blastdeck match classic ${file} greedy`]);
    });
  addExamples(command, 'blastdeck new python', 'blastdeck new java Rocket');
}
