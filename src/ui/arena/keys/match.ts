import type { KeyContext } from '../../key-contexts.js';
import type { DashboardState } from '../dashboard/state.js';
import { BUILD_FAILED } from '../runs/build-error.js';
import { editBots } from '../runs/edit.js';
import { HUMAN } from './board.js';
import { LINE } from './log.js';

/** What Esc puts away next: one thing a press, and at last the match itself. */
function dismissal(dashboard: DashboardState): { hint?: string; run(): void } {
  const { log, arena, chart, shown, runs } = dashboard;
  const { terms, search, seat } = log.filter;
  const leave = { run: () => dashboard.leave() };
  if (shown.forAudience) return leave;
  if (runs.buildError !== undefined) return { hint: 'hide it', run: () => runs.hideError?.() };
  if (dashboard.hasCursor) return { hint: 'hide cursor', run: () => arena.toggleCursor() };
  if (chart.isLarge && !shown.fullLogs) return { hint: 'close chart', run: () => chart.shrink() };
  const endSearch = (): void => {
    log.pane.release();
    log.change({ search: '' });
  };
  if (search) return { hint: 'end search', run: endSearch };
  if (log.pane.chosen) return { hint: 'let go', run: () => log.pane.release() };
  if (!log.running.isFollowing) return { hint: 'follow', run: () => log.running.release() };
  if (terms.length > 0) return { hint: 'remove filter', run: () => log.change({ terms: terms.slice(0, -1) }) };
  if (seat !== undefined) return { hint: 'all bots', run: () => log.toggleSeat(seat) };
  if (shown.fullLogs) return { hint: 'board', run: () => dashboard.toggle('fullLogs') };
  return log.mode === 'running' ? leave : { hint: '', run: () => log.toggleMode(log.mode) };
}

function exportPage({ app, playback, showing }: DashboardState): void {
  playback.pause();
  app.waitFor(
    import('../../export.js').then(({ askToExportMatch }) => askToExportMatch(app, showing.match, showing.file)),
  );
}

function edit({ app, playback, runs }: DashboardState): void {
  playback.pause();
  editBots(app, runs.ownBots ?? []);
}

function replay({ playback, showing }: DashboardState): void {
  playback.jumpTo(showing.match.setup.firstTurn);
  playback.play();
}

const isDebugging = ({ shown }: DashboardState): boolean => !shown.forAudience;
const canRerun = ({ runs }: DashboardState): boolean => runs.again !== undefined;

export const MATCH: KeyContext<DashboardState> = {
  title: 'The match',
  rows: [
    {
      keys: ['r'],
      hint: 'rematch',
      help: 'a rematch with a new seed',
      when: canRerun,
      run: ({ runs }) => runs.again?.('new-seed'),
    },
    {
      keys: ['R'],
      hint: 'same seed',
      help: 'rebuild the bots, and play the same seed up to this turn',
      when: canRerun,
      run: ({ runs }) => runs.again?.('same-view'),
    },
    {
      keys: ['p'],
      hint: 'play on',
      help: 'play on from this turn, with the bots as they are now',
      when: isDebugging,
      run: ({ runs }) => runs.playOn(),
    },
    {
      keys: ['i'],
      rank: 4,
      hint: 'edit',
      help: 'open your bot in $EDITOR',
      when: (dashboard) => isDebugging(dashboard) && Boolean(dashboard.runs.ownBots?.length),
      run: edit,
    },
    {
      keys: ['B'],
      rank: 0,
      hint: 'whole error',
      help: 'all of a build error',
      when: (dashboard) => isDebugging(dashboard) && dashboard.runs.buildError !== undefined,
      run: ({ app, runs }) => app.notify(BUILD_FAILED, runs.buildError ?? ''),
    },
    {
      keys: ['P'],
      hint: ({ shown }) => (shown.forAudience ? 'debugger' : 'show'),
      help: 'for a projector: a large board and no logs; or back',
      run: (dashboard) => dashboard.toggle('forAudience'),
    },
    { keys: ['E'], hint: 'export', help: 'save the match as a web page', when: isDebugging, run: exportPage },
    {
      keys: ['escape'],
      rank: 1,
      hint: (dashboard) => dismissal(dashboard).hint,
      help: 'put away one thing, such as the last filter; at last, leave',
      isCostly: (dashboard) => dismissal(dashboard).hint === undefined,
      run: (dashboard) => dismissal(dashboard).run(),
    },
  ],
};

export const RESULT: KeyContext<DashboardState> = {
  title: 'On the result',
  isOn: (dashboard) => dashboard.showsResult(),
  covers: [MATCH, LINE, HUMAN],
  rows: [
    { keys: ['p'], rank: 0, hint: 'replay', help: 'replay the match', run: replay },
    {
      keys: ['enter'],
      rank: 0,
      hint: 'see the board',
      help: 'see the board',
      run: (dashboard) => dashboard.toggle('result'),
    },
  ],
};
