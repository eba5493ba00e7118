import fs from 'node:fs';
import { scratchFile } from './scratch.js';
import { STAY, shellBot } from './shell-bot.mjs';

export { STAY };

/** A `shellBot` as an executable scratch file. */
export function shellBotFile(name: string, onTurn: string, before = '') {
  const file = scratchFile(name, shellBot(onTurn, before));
  fs.chmodSync(file, 0o755);
  return file;
}

/** Plays `moves` a turn each, and then stays. */
export function scriptedBot(name: string, moves: string[], onTurn = '') {
  const cases = moves.map((move, turn) => `${turn}) echo '>> ${move}';;`).join(' ');
  return shellBotFile(name, `${onTurn}\ncase $turn in ${cases} *) ${STAY};; esac`);
}

/** A zombie answers kill(pid, 0), so this reads the state. */
export function isRunning(pid: number) {
  try {
    return !/\) Z /.test(fs.readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

export const HAS_PROC = fs.existsSync('/proc/self/stat');
