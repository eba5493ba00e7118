import { createHash } from 'node:crypto';
import { readBytes } from '../../repository/files.js';
import type { BotSource } from './bot.js';
import { FOLDER_MEGABYTES } from './files.js';
import { toolchainOf } from './toolchains/index.js';

/** Opening a file on another system can change its line ends, and nothing else. */
function contentOf(file: string): string {
  return createHash('sha256')
    .update(readBytes(file, FOLDER_MEGABYTES).toString('latin1').replaceAll('\r', '').trimEnd())
    .digest('hex');
}

/** Tells whether a file is the course's own: most of the folders hold it unchanged. They are only read if it is asked. */
export function handOutsAmong(sources: readonly BotSource[]): (file: string) => boolean {
  const folders = sources.filter(({ kind }) => kind === 'folder');
  let holders: Map<string, number> | undefined;
  const count = (): Map<string, number> => {
    const counts = new Map<string, number>();
    for (const { files } of folders)
      for (const content of new Set(files.filter(toolchainOf).map(contentOf)))
        counts.set(content, (counts.get(content) ?? 0) + 1);
    return counts;
  };
  return (file) => {
    holders ??= count();
    return (holders.get(contentOf(file)) ?? 0) > Math.max(1, folders.length / 2);
  };
}
