// What the tournament benchmarks share: quick shell bots in a scratch folder.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

export { STAY, shellBot } from '../support/shell-bot.mjs';

/** Makes a folder of executable bots the working folder, until the process exits. */
export function workAmong(bots) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'blastdeck-bench-'));
  process.on('exit', () => fs.rmSync(folder, { recursive: true }));
  process.chdir(folder);
  fs.mkdirSync('bots');
  for (const [name, text] of Object.entries(bots)) fs.writeFileSync(`bots/${name}`, text, { mode: 0o755 });
  return folder;
}
