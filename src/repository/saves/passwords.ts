import { randomBytes, scrypt, scryptSync } from 'node:crypto';
import { availableParallelism } from 'node:os';
import type { Password, User } from '../../engine/rpg/world.js';

const FULL_COST = 16_384;
const LEAST_COST = 16;
const HIGHEST_COST = 131_072;
const KEY_BYTES = 32;
const HURRIED_HASHES = 32;
const HASH = /^scrypt\$(\d{1,6})\$8\$1\$([\w-]{22})\$[\w-]{43}$/;

interface Recipe {
  cost: number;
  salt: string;
}

function recipeOf(hash: string): Recipe | undefined {
  const [, digits, salt] = HASH.exec(hash) ?? [];
  const cost = Number(digits);
  return cost >= LEAST_COST && cost <= HIGHEST_COST && Number.isInteger(Math.log2(cost)) ? { cost, salt } : undefined;
}

function freshRecipe(cost: number): Recipe {
  return { cost, salt: randomBytes(16).toString('base64url') };
}

function scryptArguments(
  text: string,
  { cost, salt }: Recipe,
): [string, Buffer, number, { N: number; maxmem: number }] {
  return [text.normalize(), Buffer.from(salt, 'base64url'), KEY_BYTES, { N: cost, maxmem: HIGHEST_COST * 2048 }];
}

function spelled({ cost, salt }: Recipe, key: Buffer): Password {
  return { form: 'hash', text: `scrypt$${cost}$8$1$${salt}$${key.toString('base64url')}` };
}

function hash(text: string, recipe: Recipe): Promise<Password> {
  return new Promise((resolve, reject) => {
    scrypt(...scryptArguments(text, recipe), (error, key) => (error ? reject(error) : resolve(spelled(recipe, key))));
  });
}

export function parsePassword(cell: string): Password {
  return { form: /^scrypt\$\d+\$/.test(cell) ? 'hash' : 'plain', text: cell };
}

export function isDamaged(password: Password): boolean {
  return password.form === 'hash' && !recipeOf(password.text);
}

/** Whether a hash was made in a hurry, and should be made again once the password is known. */
export function isWeak(password: Password): boolean {
  return password.form === 'hash' && (recipeOf(password.text)?.cost ?? FULL_COST) < FULL_COST;
}

/** What was typed, in the form that equals `stored` if it is right. */
export async function attemptAt(stored: Password, typed: string): Promise<Password> {
  const recipe = stored.form === 'hash' ? recipeOf(stored.text) : undefined;
  return recipe ? hash(typed, recipe) : { form: 'plain', text: typed };
}

function unhashed(users: readonly User[]): User[] {
  return users.filter((user) => user.password.form === 'plain');
}

export interface Hashing {
  onProgress?(done: number, total: number): void;
  signal?: AbortSignal;
}

/** Hashes every plain password off the main thread. What is done stays done if it is stopped. */
export async function hashPasswords(users: readonly User[], { onProgress, signal }: Hashing = {}): Promise<void> {
  const waiting = unhashed(users);
  const total = waiting.length;
  let done = 0;
  const work = async (): Promise<void> => {
    for (let user = waiting.pop(); user && !signal?.aborted; user = waiting.pop()) {
      user.password = await hash(user.password.text, freshRecipe(FULL_COST));
      onProgress?.(++done, total);
    }
  };
  await Promise.all(Array.from({ length: Math.min(4, availableParallelism()) }, work));
}

/** For a program that is ending: a crowd of plain passwords shares the work of a few, at a lower cost each. */
export function hashPasswordsNow(users: readonly User[]): void {
  const waiting = unhashed(users);
  const halvings = Math.max(0, Math.ceil(Math.log2(waiting.length / HURRIED_HASHES)));
  for (const user of waiting) {
    const recipe = freshRecipe(Math.max(LEAST_COST, FULL_COST / 2 ** halvings));
    user.password = spelled(recipe, scryptSync(...scryptArguments(user.password.text, recipe)));
  }
}
