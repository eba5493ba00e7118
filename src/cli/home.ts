import type { Bot } from '../referee/launch/bot.js';
import { DEFAULT_LIMITS, DEMO, prepareMatch } from '../referee/plan.js';
import { playMatch } from '../referee/play.js';
import { freshSeed } from '../referee/seed.js';
import { printStandings } from './match/match-report.js';
import { hasScreen, printJson, printNote } from './output/output.js';

/** `blastdeck` with no command: the home screen, or without a terminal its demo match. */
export async function runHome(json: boolean): Promise<void> {
  if (hasScreen() && !json) {
    const [{ runApp }, { openHome }] = await Promise.all([import('../ui/app.js'), import('../ui/home.js')]);
    return runApp(openHome);
  }
  const plan = { ...DEMO, seed: freshSeed(), ...DEFAULT_LIMITS };
  const { match, bots } = await prepareMatch(plan);
  if (!json) printNote(`No terminal for the home screen; playing the demo match: ${plan.bots.join(', ')}.`);
  await playMatch(match, bots as Bot[], plan);
  if (json) printJson(match.result());
  else printStandings(match);
}
