import crypto from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { afterEach, beforeEach } from 'vitest';
import { Random } from '../../src/engine/random.js';
import { type Action, act } from '../../src/engine/rpg/actions.js';
import { type Game, newGame } from '../../src/engine/rpg/state.js';
import { parseSave } from '../../src/repository/saves/parse.js';
import { prepareSave, type Save, writeSave } from '../../src/repository/saves/save.js';
import { scratchFolder } from './scratch.js';

/** A small world in the original game's form. Ann is an agent, and Boss the admin. */
export const SMALL_SAVE = {
  'user.csv': 'id;username;password;role;oc\n1;Boss;boss-pw;admin;0\n2;Ann;ann-pw;agent;5000\n',
  'monster.csv':
    'id;type;atk_power;def_power;hp\n1;Jab;125;10;600\n2;Wall;50;50;1200\n3;Glass;300;0;100\n4;Mid;80;30;700\n',
  'item_inventory.csv': 'user_id;type;quantity\n2;strength;5\n2;resilience;5\n2;healing;5\n2;monster_ball;5\n',
  'monster_inventory.csv': 'user_id;monster_id;level\n2;1;1\n',
  'item_shop.csv': 'type;stock;price\nstrength;10;50\nresilience;0;30\nhealing;3;20\n',
  'monster_shop.csv': 'monster_id;stock;price\n1;10;500\n2;4;700\n3;0;1000\n',
};

type Files = Record<string, string | Buffer>;

/** For a file whose tests are not about hashing: scrypt does a thousandth of its work. */
export function useQuickHashes() {
  const { scrypt, scryptSync } = crypto;
  beforeEach(() => {
    crypto.scrypt = (text, salt, bytes, options, done) => scrypt(text, salt, bytes, { ...options, N: 16 }, done);
    crypto.scryptSync = (text, salt, bytes, options) => scryptSync(text, salt, bytes, { ...options, N: 16 });
  });
  afterEach(() => void Object.assign(crypto, { scrypt, scryptSync }));
}

/** The small save as this game has written it, so that saving asks nothing about the 2024 game. */
export const CONVERTED = {
  'user.csv': 'id;username;password;role;oc;chapter\n1;Boss;boss-pw;admin;0;0\n2;Ann;ann-pw;agent;5000;0\n',
};

export function saveFolder(changes: Files = {}) {
  return scratchFolder({ ...SMALL_SAVE, ...changes });
}

/** One file of the small save with more rows. */
export function plus(name: keyof typeof SMALL_SAVE, ...rows: string[]) {
  return { [name]: `${SMALL_SAVE[name]}${rows.join('\n')}\n` };
}

export function contentsOf(changes: Record<string, string> = {}) {
  const files = Object.entries({ ...SMALL_SAVE, ...changes }).map(([file, text]) => [file, { file, text }]);
  return parseSave(Object.fromEntries(files));
}

export function gameAs(username: string | undefined, changes: Record<string, string> = {}, seed = 1) {
  const game = newGame(contentsOf(changes).world, new Random(seed));
  game.user = game.world.users.find((user) => user.username === username);
  return game;
}

/** Takes an action that must be allowed. */
export function must(game: Game, action: Action) {
  const outcome = act(game, action);
  if (!outcome.ok) throw new Error(`${action.type} was refused: ${outcome.reason}`);
  return outcome.events;
}

export async function saveIn(save: Save, folder: string) {
  await prepareSave(save);
  writeSave(save, folder);
}

export function textIn(folder: string, name: string) {
  return fs.readFileSync(path.join(folder, name), 'utf8');
}
