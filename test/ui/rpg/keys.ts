import { openRpg } from '../../../src/ui/rpg/open.js';
import { openScreen, type Screen } from '../../support/screen.js';

export function openGame(folder?: string, options = {}) {
  return openScreen((app) => openRpg(app, { folder, seed: 1 }), options);
}

/** Types each text, with Enter after it. */
export async function enter(screen: Screen, ...texts: string[]) {
  for (const text of texts) await screen.press(`${text}\r`);
}

export async function loggedIn(folder: string, name = 'Ann', options = {}) {
  const screen = await openGame(folder, options);
  await enter(screen, ':login', name, `${name.toLowerCase()}-pw`);
  return screen;
}

/** Plays a battle or the arena out, and leaves its result showing. */
export async function fightOn(screen: Screen) {
  while (!screen.text().includes('enter continue')) await screen.press('azazazp');
}

export function ocShown(screen: Screen) {
  return Number(screen.lines()[0].match(/(\d+) OC/)?.[1]);
}
