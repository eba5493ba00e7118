import { type Command, InvalidArgumentError, Option } from 'commander';
import { MAX_SEED } from '../engine/random.js';

export function wholeNumber(lowest: number, highest: number): (text: string) => number {
  return (text) => {
    const value = Number(text);
    if (/^\d+$/.test(text) && value >= lowest && value <= highest) return value;
    throw new InvalidArgumentError(`It must be a whole number from ${lowest} to ${highest}.`);
  };
}

export function seedOption(): Option {
  return new Option('--seed <n>', 'repeat a run').argParser(wholeNumber(0, MAX_SEED));
}

export function jsonOption(): Option {
  return new Option('--json', 'print one JSON document, and nothing else');
}

export function addExamples(command: Command, ...examples: string[]): void {
  command.addHelpText('after', `\nExamples:\n${examples.map((example) => `  ${example}`).join('\n')}`);
}
