import type { BotSource } from '../bot.js';

/** The arguments and variables that a bot was named with. */
export type Invocation = Pick<BotSource, 'args' | 'env'>;

/** A source's fields before any file is found. */
export const EMPTY_SOURCE: Omit<BotSource, 'kind' | 'typed' | 'root' | 'hash'> = {
  files: [],
  folders: [],
  installed: [],
  data: [],
  args: [],
  env: {},
  watched: [],
  notes: [],
  needsCopy: false,
};

/** The same files with other arguments are another bot. */
export function hashPrefixOf({ args, env }: Invocation): string {
  return args.length + Object.keys(env).length > 0 ? JSON.stringify([args, env]) : '';
}
