import { RECORDED } from '../../referee/launch/bot.js';
import { type MatchPlan, type PreparedMatch, prepareMatch } from '../../referee/plan.js';
import { sizeOf } from '../../repository/files.js';
import { openMatchFile } from '../../repository/recordings/reader.js';
import type { App } from '../app.js';
import type { View } from '../view.js';
import { Dashboard } from './dashboard/dashboard.js';
import { LogWindow, windowSizeFor } from './logs/window.js';
import { awaitGoodBuild, type Build, firstBuild } from './runs/first-build.js';
import { type LiveOptions, LiveRuns } from './runs/live-runs.js';
import { askToPlayOn } from './runs/play-on.js';
import type { Showing } from './showing.js';

export function watchMatch(app: App, plan: MatchPlan, prepared: PreparedMatch, options: LiveOptions = {}): Dashboard {
  const { dashboard } = new LiveRuns(app, plan, prepared, options);
  app.push(dashboard);
  return dashboard;
}

function buildThen(app: App, plan: MatchPlan, show: (prepared: PreparedMatch) => void): void {
  app.waitFor(prepareMatch(plan).then(show), 'Building the bots...');
}

/** With `watch`, a build that failed is shown until a save mends it. */
export function showBuild(app: App, plan: MatchPlan, build: Build, options: LiveOptions): void {
  const play = (prepared: PreparedMatch, since: number): void =>
    void watchMatch(app, plan, prepared, { ...options, since });
  if ('prepared' in build) play(build.prepared, build.since);
  else awaitGoodBuild(app, plan, build, play);
}

/** From a menu: builds the bots, then shows the match or what is wrong with them. */
export function startMatch(app: App, plan: MatchPlan, watch: boolean = false): void {
  if (watch)
    app.waitFor(
      firstBuild(plan).then((build) => showBuild(app, plan, build, { watch })),
      'Building the bots...',
    );
  else buildThen(app, plan, (prepared) => watchMatch(app, plan, prepared));
}

/** Apart from `showReplay`, so that a bad file is refused before any screen opens. */
export function loadReplay(file: string): Showing {
  const source = openMatchFile(file);
  const match = source.read();
  const window = new LogWindow(source, match, windowSizeFor(sizeOf(file)));
  return { match, logs: window.logs, file, window };
}

/** With `turn` it opens paused there, and with `seat` on that bot's log and drawing. */
export function showReplay(app: App, replay: Showing, turn?: number, seat?: number): Dashboard {
  const { match } = replay;
  const bots = match.shownNames.map(() => RECORDED);
  const playOn = (plan: MatchPlan, dialog: View): void =>
    buildThen(app, plan, (prepared) => {
      app.pop(dialog);
      watchMatch(app, plan, prepared, { after: replay }).log.change(dashboard.log.filter);
    });
  const dashboard = new Dashboard(app, replay, {
    playOn(): void {
      dashboard.playback.pause();
      askToPlayOn(app, match, dashboard.playback.turn, bots, playOn);
    },
  });
  dashboard.start(replay, turn ?? match.setup.firstTurn, turn === undefined);
  dashboard.log.change({ seat });
  app.push(dashboard);
  return dashboard;
}
