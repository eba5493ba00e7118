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

/** Attacks until the fight has ended, and leaves its result showing. `x` is no key of the fight's: it only skips. */
export async function fightOn(screen: Screen, potionKeys = '') {
  await screen.press('x');
  while (!screen.text().includes('enter continue')) {
    const [, hp, full] = screen.text().match(/(\d+)\/(\d+)/);
    if (/next stage|enter send/.test(screen.text())) await screen.press('\rx');
    else await screen.press(`${hp < full * 0.75 ? potionKeys : potionKeys.replace('h', '')}ax`);
  }
}

export function ocShown(screen: Screen) {
  return Number(screen.lines()[0].match(/(\d+) OC/)?.[1]);
}
