/** A time to come, as roughly as it can be known. */
export function formatDuration(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** Sorted numbers, with runs shortened: 1-3, 7. */
export function formatRanges(numbers: readonly number[], most: number): string {
  const runs: [first: number, last: number][] = [];
  for (const number of numbers) {
    const run = runs.at(-1);
    if (run?.[1] === number - 1) run[1] = number;
    else runs.push([number, number]);
  }
  const shown = runs
    .slice(0, most)
    .map(([first, last]) => (last - first > 1 ? `${first}-${last}` : [...new Set([first, last])].join(', ')));
  return shown.join(', ') + (runs.length > most ? ', ...' : '');
}

/** The line of a compiler's message that says what is wrong, after the line that names the file. */
export function gistOf(reason: string): string {
  const [first, ...rest] = reason.split('\n');
  // Quoted source is indented, or has a ^ under it, and may hold the word "error" too.
  const told = rest.filter((line, index) => /^\S/.test(line) && !/^\s*\^/.test(rest[index + 1] ?? ''));
  const cause =
    told.find((line) => /error\b|undefined reference/i.test(line)) ??
    told.find((line) => /:\d+:/.test(line)) ??
    rest[0];
  return cause ? `${first.replace(/(?<![:.])$/, ':')} ${cause.trim().replace(/^\/.*?([^/]+:\d+)/, '$1')}` : first;
}
