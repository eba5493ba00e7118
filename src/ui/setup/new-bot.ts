import { createBot, starterLanguages, type Template } from '../../referee/launch/new-bot.js';
import { STARTER_NAME } from '../../repository/starters.js';
import type { App } from '../app.js';
import { askChoice, askText } from '../widgets/dialogs.js';

const STARTS: readonly { readonly label: string; readonly template?: Template }[] = [
  { label: 'One file: it breaks walls and keeps out of blasts' },
  { label: "A folder: it searches ahead with the game's engine", template: 'search' },
];

/** What `blastdeck new` does. `onCreate` gets the bot's file or folder. */
export function askForNewBot(app: App, onCreate: (bot: string) => void): void {
  const askName = (language: string, template?: Template): void =>
    askText(app, {
      title: 'A new bot',
      prompt: `Its name. It is made in ${process.cwd()}`,
      initial: STARTER_NAME,
      submit: (name) => onCreate(createBot(language, name.trim(), template)),
    });
  const askStart = (language: string): void => {
    const choices = STARTS.filter(({ template }) => starterLanguages(template).split(', ').includes(language)).map(
      ({ label, template }) => ({ label, run: () => askName(language, template) }),
    );
    if (choices.length === 1) choices[0].run();
    else askChoice(app, 'Start from', [], choices);
  };
  const languages = starterLanguages().split(', ');
  askChoice(
    app,
    'A new bot',
    ['In which language?'],
    languages.map((label) => ({ label, run: () => askStart(label) })),
  );
}
