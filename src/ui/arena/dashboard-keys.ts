import { firstDifference } from '../../engine/bomber/display/difference.js';
import type { Binding } from '../view.js';
import type { Dashboard } from './dashboard.js';
import { humanKeys } from './human-keys.js';
import { logKeys, lookingKeys, promptKeys, sidewaysKeys } from './logs/keys.js';
import { timeKeys } from './time-keys.js';

function toggle({ shown }: Dashboard, what: keyof Dashboard['shown']): () => void {
  return () => {
    shown[what] = !shown[what];
  };
}

export function resultKeys(dashboard: Dashboard): Binding[] {
  const { playback, showing, runs } = dashboard;
  const replay = (): void => {
    playback.jumpTo(showing.match.setup.firstTurn);
    playback.play();
  };
  return [
    ...(runs.againKeys?.() ?? []),
    { keys: ['p'], hint: 'replay', run: replay },
    { keys: ['enter'], hint: 'see the board', run: toggle(dashboard, 'result') },
  ];
}

function differenceKeys(dashboard: Dashboard): Binding[] {
  const { match, previous } = dashboard.showing;
  const difference = previous && firstDifference(match.timeline, previous.timeline);
  const help = 'go to the first turn that differs from the last run';
  return difference ? [{ keys: ['D'], hint: 'difference', help, run: () => dashboard.travelTo(difference.turn) }] : [];
}

function debuggingKeys(dashboard: Dashboard, time: ReturnType<typeof timeKeys>, logHasArrows: boolean): Binding[] {
  const { app, showing, log, arena, chart, shown, runs } = dashboard;
  const exportPage = (): void => {
    dashboard.playback.pause();
    app.waitFor(
      import('../export.js').then(({ askToExportMatch }) => askToExportMatch(app, showing.match, showing.file)),
    );
  };
  const toggleDrawing = (): void => {
    arena.showsDrawing = !arena.showsDrawing;
    dashboard.say(arena.showsDrawing ? 'drawings shown' : 'drawings hidden; v shows them');
  };
  return [
    ...(runs.errorKeys?.() ?? []),
    ...(shown.fullLogs ? [] : arena.cursorBindings(!showing.live?.humanIsPlaying)),
    ...differenceKeys(dashboard),
    ...lookingKeys(log),
    ...(shown.fullLogs ? [{ keys: ['escape', 'f'], hint: 'board', run: toggle(dashboard, 'fullLogs') }] : []),
    ...(logHasArrows ? [sidewaysKeys(log)] : []),
    ...time.first,
    ...arena.bindings(),
    ...logKeys(log),
    ...time.ahead,
    ...time.rest,
    { keys: ['v'], hint: 'drawing', help: "hide or show the bot's drawing", run: toggleDrawing },
    {
      keys: ['t'],
      hint: 'chart',
      help: 'a large chart: the points, then each plot',
      run: () => chart.showNext(dashboard.plots()),
    },
    { keys: ['f'], hint: 'full logs', help: 'logs fill the screen', run: toggle(dashboard, 'fullLogs') },
    {
      keys: ['tab', 'shift-tab'],
      help: 'change pane: in the logs, ←→ scroll long lines',
      run: toggle(dashboard, 'logFocus'),
    },
    {
      keys: ['p'],
      hint: 'play on',
      help: 'play on from this turn, with the bots as they are now',
      run: () => runs.playOn(),
    },
    {
      keys: ['P'],
      hint: 'show',
      help: 'for a projector: a large board, and no logs',
      run: toggle(dashboard, 'forAudience'),
    },
    { keys: ['E'], hint: 'export', help: 'save the match as a web page', run: exportPage },
  ];
}

/** Every key of the match screen. The first binding of a key wins, and the first hints fill the footer. */
export function dashboardKeys(dashboard: Dashboard): Binding[] {
  const { app, showing, playback, log, arena, shown, runs } = dashboard;
  const prompt = promptKeys(log);
  if (prompt) return prompt;
  const human = showing.live?.humanIsPlaying ? humanKeys(showing.live, playback) : [];
  const cursorHasArrows = arena.hasCursor && !shown.fullLogs;
  const logHasArrows = shown.logFocus && human.length === 0 && !cursorHasArrows;
  const time = timeKeys({
    app,
    match: showing.match,
    playback,
    isLive: Boolean(showing.live?.running),
    hasArrows: human.length === 0 && (shown.forAudience || !(logHasArrows || cursorHasArrows)),
    travelling: () => log.follow(),
    say: (message) => dashboard.say(message),
  });
  const debug: Binding = {
    keys: ['P'],
    hint: 'debugger',
    help: 'back to the logs and the timeline',
    run: toggle(dashboard, 'forAudience'),
  };
  return [
    ...(dashboard.showsResult() ? resultKeys(dashboard) : []),
    ...human,
    ...(shown.forAudience ? [...time.first, ...time.rest, debug] : debuggingKeys(dashboard, time, logHasArrows)),
    ...(runs.againKeys?.() ?? []),
    { keys: ['escape'], help: 'leave the match', isCostly: true, run: () => app.pop(dashboard) },
  ];
}
