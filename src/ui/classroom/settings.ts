import path from 'node:path';
import { parsePercent } from '../../classroom/grading/grading.js';
import { InputError } from '../../engine/errors.js';
import type { App } from '../app.js';
import { pickFile } from '../setup/file-picker.js';
import { styled, type Text, Theme } from '../terminal/style.js';
import { askChoice, askText } from '../widgets/dialogs.js';
import { fit } from '../widgets/text.js';
import type { GradeSettings, Preview } from './preview.js';

export interface MenuRow {
  readonly text: Text;
  open(): void;
}

type Change = (changes: Partial<GradeSettings>) => void;

function pickTable(
  app: App,
  title: string,
  onPick: (file: string | undefined) => void,
  isOptional: boolean = false,
): void {
  pickFile(app, {
    title,
    builtIn: isOptional ? { none: "only the roster's own Team or Group column" } : {},
    accepts: (file) => /\.(csv|tsv|txt|xls)$/i.test(file),
    prompt: 'the path of the table',
    onPick: (file) => onPick(isOptional && file === 'none' ? undefined : file),
  });
}

export function pickRoster(app: App, change: Change): void {
  pickTable(app, 'The roster that the course site exported', (roster) => change({ roster, column: undefined }));
}

export function pickColumn(app: App, titles: readonly string[], change: Change): void {
  askChoice(
    app,
    'The column to fill',
    [],
    titles.map((column) => ({ label: column, run: () => change({ column }) })),
  );
}

/** A row for each of the `grade` command's flags. */
export function settingRows(app: App, settings: GradeSettings, preview: Preview, change: Change): MenuRow[] {
  const { roster, scale, column, teams, latePenalty, feedback, overwrite, encoding } = settings;
  const row = (label: string, value: string | false | undefined, otherwise: string, open: () => void): MenuRow => ({
    text: [...fit(label, 13), value ? styled(value, Theme.accent) : styled(otherwise, Theme.muted)],
    open,
  });
  const ask =
    (title: string, prompt: string, initial: string | undefined, submit: (text: string | undefined) => void) =>
    (): void =>
      askText(app, { title, prompt, initial, submit: (text) => submit(text.trim() || undefined) });
  const setPenalty = (text: string = '0'): void => {
    const percent = parsePercent(text);
    if (percent === undefined) throw new InputError('It must be a number from 0 to 100.');
    change({ latePenalty: percent });
  };
  const sheet = 'grading' in preview ? preview.grading.roster.sheet : undefined;
  const columns = 'grading' in preview ? preview.grading.roster.sheet.titles.filter(Boolean) : preview.columns;
  const aboutScale =
    "Grades for bots that played, as in random=50,greedy=80,champion=100, or for the class's last and first, as in 60..100.";
  return [
    row('Roster', roster && path.basename(roster), 'none yet', () => pickRoster(app, change)),
    row(
      'Scale',
      scale,
      '',
      ask('Scale', aboutScale, scale, (text = scale) => change({ scale: text })),
    ),
    row(
      'Column',
      column,
      'filled' in preview ? preview.filled.column.title : 'automatic',
      columns
        ? () => pickColumn(app, columns, change)
        : ask('Column', 'The column to fill:', column, (text) => change({ column: text })),
    ),
    row('Teams', teams && path.basename(teams), 'from the roster', () =>
      pickTable(app, 'A table of student and team', (file) => change({ teams: file }), true),
    ),
    row(
      'Late penalty',
      Boolean(latePenalty) && `${latePenalty}%`,
      'none',
      ask('Late penalty', 'The share that late work loses, in percent:', `${latePenalty || ''}`, setPenalty),
    ),
    row('Comments', feedback && 'rank and record', 'none', () => change({ feedback: feedback ? undefined : true })),
    row('Other grades', overwrite && 'are replaced', 'stay', () => change({ overwrite: !overwrite })),
    row(
      'Encoding',
      encoding,
      sheet?.encoding ?? 'automatic',
      ask('Encoding', "The tables' encoding, such as windows-1250:", encoding, (text) => change({ encoding: text })),
    ),
  ];
}
