import path from 'node:path';
import type { BotArguments } from './manifest.js';

/** The way from a contest's folder to `place`, spelled alike on every system. */
export function wayFrom(folder: string, place: string): string {
  return path.relative(folder, place).replaceAll(path.sep, '/');
}

/** Each once, where it first comes. */
export function distinctRequests(requests: readonly BotArguments[]): BotArguments[] {
  const keyOf = ({ from, bots, entry }: BotArguments): string => JSON.stringify([from, bots, entry]);
  return [...new Map(requests.map((request) => [keyOf(request), request])).values()];
}
