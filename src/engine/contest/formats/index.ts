import { getDotPath, safeParse } from 'valibot';
import { InputError } from '../../errors.js';
import { quoted } from '../../text.js';
import { DUEL } from './duel.js';
import type { Field, Format, FormatKind, FormatRules } from './format.js';
import { GAUNTLET } from './gauntlet.js';
import { KNOCKOUT } from './knockout.js';
import { ROUND_ROBIN } from './round-robin.js';
import { TUNING } from './tuning.js';

const FORMATS: readonly FormatKind<FormatRules>[] = [ROUND_ROBIN, GAUNTLET, DUEL, TUNING, KNOCKOUT];

/** A format before any result. `rules` may come from a file, and are checked. */
export function startFormat(rules: FormatRules, field: Field): Format {
  const format = FORMATS.find(({ kind }) => kind === rules.kind);
  if (!format) throw new InputError(`this blastdeck has no format ${quoted(rules.kind)}; upgrade it`);
  const checked = safeParse(format.schema, rules, { abortEarly: true });
  if (!checked.success) throw new InputError(`"schedule.${getDotPath(checked.issues[0])}" is missing or not valid`);
  return format.start(checked.output, field);
}
