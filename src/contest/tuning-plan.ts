import { tuningRequest } from '../engine/contest/formats/tuning.js';
import type { Parameter } from '../engine/contest/tuning/parameters.js';
import { splitBotSpec } from '../referee/launch/sources/spec.js';
import { platform } from '../referee/platform/index.js';
import { exists } from '../repository/files.js';
import type { ContestPlan } from './plan.js';

/** One `NAME=value` of those that a bot can start with. */
const VARIABLE = /([A-Za-z_]\w*)=(?:"[^"]*"|'[^']*'|[^\s"'])*\s+/gy;

/** The bot as text that more variables can be put before. */
function withoutVariables(spec: string, parameters: readonly Parameter[]): string {
  const { what } = splitBotSpec(spec);
  if (exists(what)) return platform.quote(what);
  return what.replace(VARIABLE, (all, name) => (parameters.some((tuned) => tuned.name === name) ? '' : all));
}

/** Without opponents, the variants play each other. */
export function tuningPlan(
  spec: string,
  parameters: readonly Parameter[],
  opponents: readonly string[],
  games?: number,
): Pick<ContestPlan, 'bots' | 'format'> {
  return {
    bots: [spec, spec, ...opponents],
    format: tuningRequest(withoutVariables(spec, parameters), parameters, games),
  };
}
