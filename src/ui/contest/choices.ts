import type { CandidateProgram, Question } from '../../contest/import/questions.js';
import { plural } from '../../engine/text.js';
import type { App } from '../app.js';
import { inset, splitRows } from '../terminal/geometry.js';
import { styled, Theme } from '../terminal/style.js';
import type { View } from '../view.js';
import { List } from '../widgets/list.js';
import { drawHeader, drawPanel } from '../widgets/panel.js';
import { type TableColumn, tableHeader, tableRow } from '../widgets/table.js';

const MOST_ROWS = 8;

function dateOf({ date }: CandidateProgram): string {
  return new Date(date.getTime() - 60_000 * date.getTimezoneOffset()).toISOString().slice(0, 16).replace('T', ' ');
}

const COLUMNS: readonly TableColumn<CandidateProgram>[] = [
  { title: 'Program', cell: ({ entry }) => entry },
  { title: 'Size', width: 9, align: 'right', cell: ({ bytes }) => `${(bytes / 1000).toFixed(1)} kB` },
  { title: 'Changed', width: 16, cell: dateOf },
  {
    title: 'Same file in',
    width: 14,
    cell: ({ sharedWith }) =>
      sharedWith > 0 ? styled(plural(sharedWith, 'other'), Theme.warning) : styled('no other', Theme.muted),
  },
];

/** Asks which program is the bot, for each undecided submission. Gives the answers, also if the screen is left early. */
export function askChoices(app: App, questions: readonly Question[]): Promise<Map<string, string>> {
  const answers = new Map<string, string>();
  const list = new List<CandidateProgram>([], {
    header: (width) => tableHeader(COLUMNS, width),
    row: (program, width) => tableRow(COLUMNS, program, width),
  });
  let index = 0;
  return new Promise((resolve) => {
    const goTo = (next: number): void => {
      if (next === questions.length) return app.pop(view);
      index = Math.max(0, next);
      const { name, candidates } = questions[index];
      // The likeliest first: what nobody else has, and of that the newest.
      const sorted = candidates.toSorted((a, b) => a.sharedWith - b.sharedWith || b.date.getTime() - a.date.getTime());
      list.setItems(sorted);
      list.select(({ entry }) => entry === (answers.get(name) ?? sorted[0].entry));
    };
    const choose = (): void => {
      if (list.selected) answers.set(questions[index].name, list.selected.entry);
      goTo(index + 1);
    };
    const view: View = {
      draw(canvas, area): void {
        const { name, candidates } = questions[index];
        const [header, table, preview] = splitRows(area, 1, Math.min(MOST_ROWS, candidates.length) + 3, 'rest');
        const count = `submission ${index + 1} of ${questions.length}, ${answers.size} chosen`;
        drawHeader(canvas, header, [styled('blastdeck', Theme.title), '  Which program is the bot?'], count);
        list.draw(canvas, drawPanel(canvas, table, { title: name, note: list.position, focused: true }));
        const code = inset(drawPanel(canvas, preview, { title: list.selected?.entry }), 1);
        canvas.writeLines(code, list.selected?.firstLines() ?? []);
      },
      bindings: () =>
        list.bindings([
          { keys: ['enter'], hint: 'this one', run: choose },
          {
            keys: ['right'],
            hint: 'skip',
            help: 'go on without a choice; it gets no games and no grade',
            run: () => goTo(index + 1),
          },
          ...(index > 0 ? [{ keys: ['left'], hint: 'previous', run: () => goTo(index - 1) }] : []),
          { keys: ['escape'], hint: 'skip the rest', isCostly: true, run: () => app.pop(view) },
        ]),
      close: () => resolve(answers),
    };
    goTo(0);
    app.push(view);
  });
}
