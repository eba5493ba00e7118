import { type Command, InvalidArgumentError, Option } from 'commander';
import { DEFAULT_TIMEOUT_MS, DEFAULT_TURNS, MAX_TIMEOUT_MS, MAX_TURNS, type Match } from '../engine/bomber/match.js';
import { InputError, messageOf } from '../engine/errors.js';
import { MAX_SEED } from '../engine/random.js';
import { parseWholeNumber } from '../engine/whole-numbers.js';

export function wholeNumber(lowest: number, highest: number): (text: string) => number {
  return (text) => {
    try {
      return parseWholeNumber(text, lowest, highest);
    } catch (error) {
      throw new InvalidArgumentError(messageOf(error));
    }
  };
}

export function seedOption(): Option {
  return new Option('--seed <n>', 'repeat a run').argParser(wholeNumber(0, MAX_SEED));
}

export function jsonOption(): Option {
  return new Option('--json', 'print one JSON document, and nothing else');
}

export function plainOption(): Option {
  return new Option('--plain', "print the transcript, and the bots' debug output on standard error").conflicts('json');
}

export function timeoutOption(): Option {
  return new Option('--timeout <ms>', "a bot's time for a move; 0 waits for ever")
    .argParser(wholeNumber(0, MAX_TIMEOUT_MS))
    .default(DEFAULT_TIMEOUT_MS);
}

export function turnsOption(): Option {
  return new Option('--turns <n>', 'the turn limit').argParser(wholeNumber(1, MAX_TURNS)).default(DEFAULT_TURNS);
}

export function stallOption(): Option {
  return new Option('--stall <n>', 'end a match after n turns in which nobody scored or went out').argParser(
    wholeNumber(1, MAX_TURNS),
  );
}

export function entryOption(): Option {
  return new Option('--entry <name>', 'the program to run in a folder that holds several');
}

export function sandboxOption(): Option {
  return new Option(
    '--sandbox',
    "confine every bot, as students' are: no network, none of your files, a cap on memory",
  );
}

export function turnOption(meaning: string): Option {
  return new Option('--turn <n>', meaning).argParser(wholeNumber(0, MAX_TURNS));
}

export function requireTurn({ timeline }: Match, turn: number, file: string): void {
  if (turn > timeline.turns)
    throw new InputError(`${file}: there is no turn ${turn}; it ends at turn ${timeline.turns}`);
}

export function addExamples(command: Command, ...examples: string[]): void {
  command.addHelpText('after', `\nExamples:\n${examples.map((example) => `  ${example}`).join('\n')}`);
}
