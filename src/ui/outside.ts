import { Readable } from 'node:stream';
import type { Options } from 'execa';
import { InputError } from '../engine/errors.js';
import { printable, quoted } from '../engine/text.js';
import type { App } from './app.js';

const IS_WINDOWS = process.platform === 'win32';
/** What a shell gives for a command that it cannot find or run. */
const NOT_RUN = IS_WINDOWS ? [9009] : [126, 127];
/** tmux takes a sequence of up to a megabyte, and Base64 adds a third. */
const MAX_COPIED_BYTES = 700_000;

/** `command` is the user's own setting, so a shell reads it. Nothing else is ever put into it. */
function runCommand(app: App, setting: string, command: string, options: Options): Promise<void> {
  return app.stepAside(async () => {
    const { execa } = await import('execa');
    const { exitCode } = await execa(command, { ...options, shell: true, reject: false });
    if (NOT_RUN.includes(exitCode ?? 0))
      throw new InputError(
        `${quoted(command.split(' ')[0])} could not be run. Set ${setting} to a program that you have.`,
      );
  });
}

/** Lines of columns, each of which is made safe, so that only the tabs between them are real. */
export type Rows = Iterable<readonly string[]>;

function* linesOf(rows: Rows): Generator<string> {
  for (const row of rows) yield `${row.map(printable).join('\t')}\n`;
}

export function showInPager(app: App, rows: Rows): void {
  const { PAGER, LESS = '' } = app.env;
  const options: Options = {
    input: Readable.from(linesOf(rows), { objectMode: false }),
    stdout: 'inherit',
    stderr: 'inherit',
    // With -F, less would leave at once when the text is short, and the screen would cover it.
    env: { LESS: `${LESS} -+F` },
  };
  app.waitFor(runCommand(app, 'PAGER', PAGER || (IS_WINDOWS ? 'more' : 'less'), options));
}

/** Gives the number of lines. The last has no line end, so that pasting it into a shell runs nothing. */
export function copyToClipboard(app: App, rows: Rows): number {
  let [text, count, bytes] = ['', 0, 0];
  for (const line of linesOf(rows)) {
    [text, count, bytes] = [text + line, count + 1, bytes + Buffer.byteLength(line)];
    if (bytes > MAX_COPIED_BYTES)
      throw new InputError(`A terminal copies at most ${MAX_COPIED_BYTES / 1000} KB. Add a filter, or use the pager.`);
  }
  if (count > 0) app.copy(text.slice(0, -1));
  return count;
}

export function openInEditor(app: App, file: string): void {
  const fallback = IS_WINDOWS ? 'notepad' : '"$(command -v nano || echo vi)"';
  const editor = app.env.VISUAL || app.env.EDITOR || fallback;
  const command = `${editor} ${IS_WINDOWS ? '"%BLASTDECK_FILE%"' : '"$BLASTDECK_FILE"'}`;
  app.waitFor(runCommand(app, 'EDITOR', command, { stdio: 'inherit', env: { BLASTDECK_FILE: file } }));
}
