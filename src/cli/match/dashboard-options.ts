import { Option } from 'commander';
import { InputError } from '../../engine/errors.js';
import { hasScreen } from '../output/output.js';

export function showOption(): Option {
  return new Option('--show', 'for a projector: a large board, the scores, and no logs').conflicts(['plain', 'json']);
}

export function requireScreen(flag: string): void {
  if (!hasScreen()) throw new InputError(`${flag} is for the dashboard, so it needs a terminal`);
}
