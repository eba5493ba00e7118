import { tuningPlan } from '../../contest/tuning-plan.js';
import { MIN_PLAYERS } from '../../engine/bomber/map.js';
import { MAX_TURNS } from '../../engine/bomber/match.js';
import { DEFAULT_TUNING_GAMES, FEWEST_TUNING_GAMES } from '../../engine/contest/formats/tuning.js';
import { MAX_GAMES } from '../../engine/contest/schedule.js';
import { type Parameter, parseParameter, requireTunable } from '../../engine/contest/tuning/parameters.js';
import { InputError } from '../../engine/errors.js';
import { splitBotList } from '../../referee/launch/sources/spec.js';
import { isFile } from '../../repository/files.js';
import { readParameters } from '../../repository/parameters.js';
import { expandHome } from '../../repository/places.js';
import type { App } from '../app.js';
import { startContest } from '../contest/results.js';
import { type FormField, showForm } from '../widgets/form.js';

function parametersIn(text: string): Parameter[] {
  const file = expandHome(text.trim());
  const parameters = isFile(file) ? readParameters(file) : text.split(/\s+/).filter(Boolean).map(parseParameter);
  requireTunable(parameters);
  return parameters;
}

function problemWithParameters(text: string): string | undefined {
  try {
    return void parametersIn(text);
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}

function numberField(label: string, initial: number | '', lowest: number, highest: number, hint: string): FormField {
  const fits = (text: string): boolean =>
    text === `${initial}` || (/^\d+$/.test(text) && Number(text) >= lowest && Number(text) <= highest);
  return {
    label,
    initial: `${initial}`,
    hint: () => hint,
    check: (text) => (fits(text.trim()) ? undefined : `Type a whole number from ${lowest} to ${highest}.`),
  };
}

/** Asks for the rest of what the `tune` command takes as arguments, and starts it. */
export function setUpTuning(app: App, bot: string): void {
  showForm(app, {
    title: 'Tune a bot',
    intro: `${bot} gets each parameter as an environment variable.`,
    fields: [
      {
        label: 'Parameters',
        hint: () => 'NAME=START:LOW..HIGH with spaces between them, or a CSV file. A starter bot reads CAUTION=8:1..8.',
        check: problemWithParameters,
      },
      {
        label: 'Against',
        hint: () => 'Bots with commas between them, such as greedy. With none, the variants play each other.',
      },
      numberField(
        'Games',
        DEFAULT_TUNING_GAMES,
        FEWEST_TUNING_GAMES,
        MAX_GAMES,
        'The last fifth tests the tuned values.',
      ),
      numberField(
        'Stall',
        '',
        1,
        MAX_TURNS,
        'Ends a game after this many turns with no point, such as 30, which saves time.',
      ),
    ],
    submit([parameters, against, games, stall], form): void {
      const opponents = splitBotList(against).filter(Boolean);
      const plan = tuningPlan(bot, parametersIn(parameters), opponents, Number(games));
      startContest(app, { ...plan, players: MIN_PLAYERS, stall: Number(stall) || undefined }, () => {}, form);
    },
  });
}
