import path from 'node:path';
import { type ClassResults, readClassResults } from '../../classroom/grading/contestants.js';
import { describeKept } from '../../classroom/grading/fill.js';
import { describeGrading, listUngraded } from '../../classroom/grading/wording.js';
import { writeGrades } from '../../classroom/grading/write.js';
import { InputError } from '../../engine/errors.js';
import { plural, quoted } from '../../engine/text.js';
import { describeZip, exportZip } from '../../export/export-zip.js';
import { expandHome } from '../../repository/places.js';
import { TournamentFolder } from '../../repository/tournaments/folder.js';
import type { App } from '../app.js';
import type { Canvas } from '../terminal/canvas.js';
import { inset, type Rect, splitColumns, splitRows } from '../terminal/geometry.js';
import { styled, Theme } from '../terminal/style.js';
import type { Binding, TextField, View } from '../view.js';
import { askText } from '../widgets/dialogs.js';
import { List } from '../widgets/list.js';
import { drawHeader, drawPanel } from '../widgets/panel.js';
import { withProgress } from '../widgets/progress.js';
import { tableHeader, tableRow } from '../widgets/table.js';
import { wrap } from '../widgets/text.js';
import {
  type GradeSettings,
  histogramLines,
  type Preview,
  previewOf,
  STUDENT_COLUMNS,
  type StudentRow,
  studentRows,
} from './preview.js';
import { type MenuRow, pickColumn, pickRoster, settingRows } from './settings.js';

/** The bundled bots that a class plays with, and their usual grades. */
export const REFERENCE_GRADES: Readonly<Record<string, number>> = { random: 50, greedy: 80, champion: 100 };

function usualScale({ contestants }: ClassResults): string {
  const played = Object.entries(REFERENCE_GRADES).filter(([name]) =>
    contestants.some((bot) => bot.isBundled && bot.name === name),
  );
  return played.length < 2 ? '60..100' : played.map(([name, grade]) => `${name}=${grade}`).join(',');
}

function asWarnings(warnings: readonly string[]): string[] {
  return warnings.map((warning) => `Warning: ${warning}.`);
}

/** Shows what the `grade` command would write, and writes it and the feedback only when asked. */
class GradesScreen implements View {
  private settings: GradeSettings;
  private preview: Preview = { problem: '' };
  private isOnStudents = false;
  private readonly menu = new List<MenuRow>([], { row: ({ text }) => text, onClick: () => this.focus(false) });
  private readonly students = new List<StudentRow>([], {
    header: (width) => tableHeader(STUDENT_COLUMNS, width),
    row: (student, width) => tableRow(STUDENT_COLUMNS, student, width),
    searchText: ({ name, note }) => `${name} ${note}`,
    onClick: () => this.focus(true),
  });

  constructor(
    private readonly app: App,
    private readonly results: ClassResults,
  ) {
    this.settings = { scale: usualScale(results) };
    this.change({});
  }

  change(changes: Partial<GradeSettings>): void {
    this.settings = { ...this.settings, ...changes };
    const preview = previewOf(this.results, this.settings);
    this.preview = preview;
    const change = this.change.bind(this);
    this.students.setItems('grading' in preview ? studentRows(preview.grading, preview.filled) : []);
    this.menu.setItems([
      ...settingRows(this.app, this.settings, preview, change),
      { text: styled('Write the grades...', Theme.strong), open: () => this.askToWriteGrades() },
      { text: styled('Write the feedback as a zip...', Theme.strong), open: () => this.askToWriteFeedback() },
    ]);
    if ('columns' in preview && preview.columns) pickColumn(this.app, preview.columns, change);
  }

  field(): TextField | undefined {
    return this.students.field();
  }

  draw(canvas: Canvas, area: Rect): void {
    const { preview, isOnStudents } = this;
    const [header, top, bottom] = splitRows(area, 1, 12, 'rest');
    const [left, right] = splitColumns(top, Math.min(52, area.width >> 1), 'rest');
    const warnings = 'filled' in preview ? preview.filled.warnings.length : 0;
    const alert = warnings > 0 ? styled(`${plural(warnings, 'warning')}: press o`, Theme.warning) : '';
    drawHeader(
      canvas,
      header,
      [styled('blastdeck', Theme.title), `  Grades of ${path.basename(path.resolve(this.results.path))}`],
      alert,
    );
    this.menu.draw(canvas, drawPanel(canvas, left, { title: 'Grading', focused: !isOnStudents }), !isOnStudents);
    if ('problem' in preview) {
      const below = inset(drawPanel(canvas, bottom, { title: 'No grades yet' }), 1);
      drawPanel(canvas, right, { title: 'Grades' });
      canvas.writeLines(below, wrap(styled(preview.problem, Theme.warning), below.width));
      return;
    }
    const chart = inset(drawPanel(canvas, right, { title: plural(preview.filled.written.length, 'grade') }), 1);
    canvas.writeLines(chart, histogramLines(preview.grading, preview.filled, chart.width, chart.height));
    const look = { title: 'Students', note: this.students.position, focused: isOnStudents };
    this.students.draw(canvas, drawPanel(canvas, bottom, look), isOnStudents);
  }

  bindings(): Binding[] {
    const { app, preview, isOnStudents, menu, students } = this;
    const student = students.selected;
    const withGrades: Binding[] = [
      { keys: ['w'], hint: 'write', help: 'write the grades', run: () => this.askToWriteGrades() },
      {
        keys: ['o'],
        hint: 'notes',
        help: 'the scale, the warnings, and who gets no grade',
        run: () => this.showNotes(),
      },
      {
        keys: ['tab', 'shift-tab'],
        hint: isOnStudents ? 'settings' : 'students',
        run: () => this.focus(!isOnStudents),
      },
    ];
    return (isOnStudents ? students : menu).bindings([
      isOnStudents
        ? {
            keys: ['enter'],
            hint: 'whole note',
            run: () => student && app.notify(student.name, student.note || 'No note.'),
          }
        : { keys: ['enter'], hint: 'confirm', run: () => menu.selected?.open() },
      ...('grading' in preview ? withGrades : []),
      { keys: ['escape'], hint: 'back', run: () => app.pop(this) },
    ]);
  }

  private focus(isOnStudents: boolean): void {
    this.isOnStudents = isOnStudents;
  }

  private requireGrades(): Exclude<Preview, { problem: string }> {
    if ('problem' in this.preview) throw new InputError(this.preview.problem);
    return this.preview;
  }

  private showNotes(): void {
    const { grading, filled } = this.requireGrades();
    const kept = filled.kept.map((one) => describeKept(grading.roster, one));
    this.app.notify(
      'Notes',
      [...describeGrading(grading), ...asWarnings(filled.warnings), ...kept, ...listUngraded(grading)].join('\n'),
    );
  }

  private askPlace(title: string, prompt: string, name: string, submit: (out: string) => void): void {
    askText(this.app, {
      title,
      prompt,
      initial: path.join(path.dirname(this.settings.roster ?? '.'), name),
      submit(typed: string): void {
        if (typed.trim() === '') throw new InputError('Type a name.');
        submit(expandHome(typed.trim()));
      },
    });
  }

  private askToWriteGrades(): void {
    const shown = this.requireGrades().filled;
    const what = `${plural(shown.written.length, 'grade')} for the column ${quoted(shown.column.title)}`;
    this.askPlace('Write the grades', `Write the roster, with ${what}, to:`, 'grades.csv', (out) => {
      // The roster may have been edited in a spreadsheet since it was read.
      this.change({});
      const { grading, filled } = this.requireGrades();
      if (filled.run.wrote !== shown.run.wrote)
        return this.app.notify(
          'Nothing was written',
          'The roster has changed. Look at the grades again, and then write them.',
        );
      const warnings = [...filled.warnings, ...writeGrades(out, this.results, filled, grading.roster.sheet.file)];
      this.change({});
      this.app.notify(
        'Written',
        [`Wrote ${what} to ${path.resolve(out)}. Upload it where the roster came from.`, ...asWarnings(warnings)].join(
          '\n',
        ),
      );
    });
  }

  private askToWriteFeedback(): void {
    const { app, results, settings } = this;
    const { roster } = settings;
    this.askPlace('Write the feedback', "Write each student's private page into the zip:", 'feedback.zip', (out) =>
      withProgress(
        app,
        'Writing the feedback',
        async (progress, signal) =>
          exportZip(
            new TournamentFolder(results.path),
            { out, progress, signal },
            roster === undefined ? undefined : { ...settings, roster },
          ),
        (zip) => app.notify('Written', [describeZip(zip), ...asWarnings(zip.warnings)].join('\n')),
      ),
    );
  }
}

/** Refuses results that cannot carry grades. */
export function openGrades(app: App, folder: string): void {
  const screen = new GradesScreen(app, readClassResults(folder));
  app.push(screen);
  pickRoster(app, (changes) => screen.change(changes));
}
