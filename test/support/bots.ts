import fs from 'node:fs';
import { scratchFile } from './scratch.js';

/** An executable bot in shell, which starts quicker than any other. `onTurn` runs at each END, with $turn set. */
export function shellBot(name: string, onTurn: string, before = '') {
  const loop = `while read -r word turn_now; do\n[ "$word" = TURN ] && turn=$turn_now\n[ "$word" = END ] || continue\n${onTurn}\ndone\n`;
  const file = scratchFile(name, `#!/bin/sh\n${before}\n${loop}`);
  fs.chmodSync(file, 0o755);
  return file;
}

export const STAY = `echo '>> STAY'`;

/** Plays `moves` a turn each, and then stays. */
export function scriptedBot(name: string, moves: string[], onTurn = '') {
  const cases = moves.map((move, turn) => `${turn}) echo '>> ${move}';;`).join(' ');
  return shellBot(name, `${onTurn}\ncase $turn in ${cases} *) ${STAY};; esac`);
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
