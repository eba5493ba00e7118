import { type Final, qualified, seedFinal } from '../../contest/finalists.js';
import { DEFAULT_TIE_GAMES, MAX_KNOCKOUT_BOTS, MAX_TIE_GAMES } from '../../engine/contest/formats/knockout.js';
import { InputError } from '../../engine/errors.js';
import { listOf } from '../../engine/text.js';
import type { TournamentFolder } from '../../repository/tournaments/folder.js';
import type { App } from '../app.js';
import { type FormField, showForm } from '../widgets/form.js';
import { withProgress } from '../widgets/progress.js';

const USUAL_TOP = 8;

function numberField(label: string, initial: number, lowest: number, highest: number): FormField {
  const isValid = (text: string): boolean => /^\s*\d+\s*$/.test(text) && +text >= lowest && +text <= highest;
  return {
    label,
    initial: `${initial}`,
    check: (text) => (isValid(text) ? undefined : `It must be a whole number from ${lowest} to ${highest}.`),
  };
}

/** Asks how large a tournament's final is to be, and copies its bots. */
export function askForFinal(app: App, tournament: TournamentFolder, then: (final: Final) => void): void {
  const names = qualified(tournament).map(({ name }) => name);
  if (names.length < 2) throw new InputError('A knockout needs two bots that have played.');
  showForm(app, {
    title: 'A knockout among the best',
    fields: [
      {
        ...numberField('Bots', Math.min(USUAL_TOP, names.length), 2, Math.min(MAX_KNOCKOUT_BOTS, names.length)),
        hint: (count) => listOf(names.slice(0, Number(count)), ', ', USUAL_TOP),
      },
      {
        ...numberField('Best of', DEFAULT_TIE_GAMES, 1, MAX_TIE_GAMES),
        hint: () => 'The most games in a tie. The broadcast then waits for a key.',
      },
    ],
    submit([top, games], form): void {
      form.dismiss();
      const plan = { from: tournament.path, top: Number(top), games: Number(games) };
      withProgress(
        app,
        'Getting the bots ready',
        (report, signal) =>
          seedFinal(plan, { signal, progress: (step, done, total) => report(done, total, `bots ${step}`) }),
        then,
      );
    },
  });
}
