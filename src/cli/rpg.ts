import type { Command } from 'commander';
import { InputError } from '../engine/errors.js';
import { addExamples, seedOption } from './options.js';
import { hasScreen } from './output/output.js';

async function play(folder: string | undefined, { seed }: { seed?: number }): Promise<void> {
  const [{ runApp }, { playSave, saveAt }] = await Promise.all([import('../ui/app.js'), import('../ui/rpg/open.js')]);
  const save = saveAt(folder);
  if (!hasScreen()) throw new InputError('rpg needs a terminal. To read a save without one, use blastdeck inspect.');
  await runApp((app) => playSave(app, save, seed));
}

export function define(command: Command): void {
  command
    .description('play the monster RPG')
    .argument('[folder]', 'a save folder, or the name of one in the data folder')
    .addOption(seedOption())
    .action(play);
  addExamples(command, 'blastdeck rpg', 'blastdeck rpg danville --seed 7');
}
