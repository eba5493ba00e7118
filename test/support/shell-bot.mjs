// Plain JavaScript, so that the benchmarks can use it too.

export const STAY = `echo '>> STAY'`;

/** The text of a bot in shell, which starts quicker than any other. `onTurn` runs at each END, with $turn set. */
export function shellBot(onTurn, before = '') {
  const loop = `while read -r word turn_now; do\n[ "$word" = TURN ] && turn=$turn_now\n[ "$word" = END ] || continue\n${onTurn}\ndone\n`;
  return `#!/bin/sh\n${before}\n${loop}`;
}
