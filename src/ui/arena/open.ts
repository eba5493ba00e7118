import { type MatchPlan, type PreparedMatch, prepareMatch } from '../../referee/plan.js';
import { freshSeed } from '../../referee/seed.js';
import { readMatchFile } from '../../repository/recordings/reader.js';
import type { App } from '../app.js';
import { Dashboard, type Showing } from './dashboard.js';
import { LiveMatch } from './live-match.js';
import { LogStore } from './logs/store.js';

export function watchMatch(app: App, plan: MatchPlan, prepared: PreparedMatch, recordTo?: string): Dashboard {
  const live = new LiveMatch(plan, prepared, recordTo);
  // A bot that no longer compiles leaves this match on screen, under the compiler's message.
  const playAgain = async (sameSeed: boolean): Promise<void> => {
    const nextPlan = sameSeed ? plan : { ...plan, seed: freshSeed() };
    const next = await prepareMatch(nextPlan);
    app.pop(dashboard);
    watchMatch(app, nextPlan, next).playback.setSpeed(dashboard.playback.speed);
  };
  const dashboard = new Dashboard(app, { match: live.match, logs: live.logs, live, playAgain });
  app.push(dashboard);
  return dashboard;
}

/** From a menu: builds the bots, then shows the match or what is wrong with them. */
export function startMatch(app: App, plan: MatchPlan): void {
  app.waitFor(
    prepareMatch(plan).then((prepared) => watchMatch(app, plan, prepared)),
    'Building the bots...',
  );
}

/** Apart from `showReplay`, so that a bad file is refused before any screen opens. */
export function loadReplay(file: string): Showing {
  const logs = new LogStore();
  const match = readMatchFile(file, (line) => logs.log(line));
  logs.narrate(match);
  return { match, logs };
}

export function showReplay(app: App, replay: Showing, turn?: number): void {
  app.push(new Dashboard(app, replay, turn));
}
