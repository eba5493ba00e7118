import { HUMAN, RECORDED } from '../../referee/launch/bot.js';
import { BUNDLED_BOTS } from '../../referee/launch/sources/bundled.js';
import { toolchainOf } from '../../referee/launch/toolchains/index.js';
import { isArchive } from '../../repository/archives/names.js';
import type { App } from '../app.js';
import { type Picking, pickFile } from './file-picker.js';

/** `onPick` gets what the command line would take for that bot. */
export function pickBot(
  app: App,
  title: string,
  onPick: (spec: string) => void,
  offered: { folders?: boolean; human?: boolean; recorded?: boolean } & Pick<Picking, 'onPickMany'> = {},
): void {
  pickFile(app, {
    title,
    builtIn: {
      ...(offered.recorded && { [RECORDED]: 'the moves that it played' }),
      ...BUNDLED_BOTS,
      ...(offered.human && { [HUMAN]: 'you, on the keyboard' }),
    },
    accepts: (file) => isArchive(file) || toolchainOf(file) !== undefined,
    folders: offered.folders,
    prompt: '[name=] and a path or a command line',
    onPick,
    onPickMany: offered.onPickMany,
  });
}
