import crypto from 'node:crypto';
import { availableParallelism } from 'node:os';
import pMap from 'p-map';
import type { Password, User } from '../../engine/rpg/world.js';

/** scrypt's N and p. With r = 8, this is one of the least settings that OWASP recommends. */
const FULL_COST = 16_384;
const FULL_PASSES = 5;
const LEAST_COST = 16;
const HIGHEST_COST = 131_072;
const KEY_BYTES = 32;
/** The passes that one save shares out among its plain passwords, and those of a program that is ending. */
const PASSES_A_SAVE = 1000;
const PASSES_AT_EXIT = 32;
const HASH = /^scrypt\$(\d{1,6})\$8\$([1-9]|1[0-6])\$([\w-]{22})\$[\w-]{43}$/;

interface HashSettings {
  cost: number;
  passes: number;
  salt: string;
}

function settingsOf(hash: string): HashSettings | undefined {
  const [, digits, passes, salt] = HASH.exec(hash) ?? [];
  const cost = Number(digits);
  const isValid = cost >= LEAST_COST && cost <= HIGHEST_COST && Number.isInteger(Math.log2(cost));
  return isValid ? { cost, passes: Number(passes), salt } : undefined;
}

/** As strong as `passes` allows, with a new salt. Less than one pass lowers the cost instead. */
function newSettings(passes: number): HashSettings {
  const cost = Math.max(LEAST_COST, FULL_COST * 2 ** Math.min(0, Math.floor(Math.log2(passes))));
  const salt = crypto.randomBytes(16).toString('base64url');
  return { cost, passes: Math.max(1, Math.min(FULL_PASSES, Math.floor(passes))), salt };
}

function scryptArguments(
  text: string,
  { cost, passes, salt }: HashSettings,
): [string, Buffer, number, crypto.ScryptOptions] {
  const options = { N: cost, p: passes, maxmem: HIGHEST_COST * 2048 };
  return [text.normalize(), Buffer.from(salt, 'base64url'), KEY_BYTES, options];
}

function formatHash({ cost, passes, salt }: HashSettings, key: Buffer): Password {
  return { form: 'hash', text: `scrypt$${cost}$8$${passes}$${salt}$${key.toString('base64url')}` };
}

function hash(text: string, settings: HashSettings): Promise<Password> {
  return new Promise((resolve, reject) => {
    crypto.scrypt(...scryptArguments(text, settings), (error, key) =>
      error ? reject(error) : resolve(formatHash(settings, key)),
    );
  });
}

export function parsePassword(cell: string): Password {
  return { form: /^scrypt\$\d+\$/.test(cell) ? 'hash' : 'plain', text: cell };
}

export function hasHash(fileText: string): boolean {
  return /scrypt\$\d+\$/.test(fileText);
}

export function isDamaged(password: Password): boolean {
  return password.form === 'hash' && !settingsOf(password.text);
}

/** Whether a hash is old, or was made at exit or with many others. */
export function isWeak(password: Password): boolean {
  const settings = password.form === 'hash' ? settingsOf(password.text) : undefined;
  return settings !== undefined && settings.cost * settings.passes < FULL_COST * FULL_PASSES;
}

/** What was typed, in the form that equals `stored` if it is right. */
export async function attemptAt(stored: Password, typed: string): Promise<Password> {
  const settings = stored.form === 'hash' ? settingsOf(stored.text) : undefined;
  return settings ? hash(typed, settings) : { form: 'plain', text: typed };
}

/** For a login that has succeeded, which is the only time that the password is known. */
export async function renewIfWeak(user: User, typed: string): Promise<void> {
  if (isWeak(user.password)) user.password = await hash(typed, newSettings(FULL_PASSES));
}

function unhashed(users: readonly User[]): User[] {
  return users.filter((user) => user.password.form === 'plain');
}

export interface Hashing {
  onProgress?(done: number, total: number): void;
  signal?: AbortSignal;
}

/**
 * Hashes every plain password off the main thread. What is done stays done if it is stopped. Hundreds would take minutes
 * at full strength, so they get fewer passes, though at least one. Returns how many did.
 */
export async function hashPasswords(users: readonly User[], { onProgress, signal }: Hashing = {}): Promise<number> {
  const waiting = unhashed(users);
  const total = waiting.length;
  const passes = Math.max(1, PASSES_A_SAVE / total);
  let done = 0;
  const protect = async (user: User): Promise<void> => {
    if (signal?.aborted) return;
    user.password = await hash(user.password.text, newSettings(passes));
    done++;
    onProgress?.(done, total);
  };
  await pMap(waiting, protect, { concurrency: Math.min(4, availableParallelism()) });
  return passes < FULL_PASSES ? done : 0;
}

/** For a program that is ending: many plain passwords share the work of a few. */
export function hashPasswordsNow(users: readonly User[]): void {
  const waiting = unhashed(users);
  for (const user of waiting) {
    const settings = newSettings(PASSES_AT_EXIT / waiting.length);
    user.password = formatHash(settings, crypto.scryptSync(...scryptArguments(user.password.text, settings)));
  }
}
