import { firstDifference } from '../../../engine/bomber/display/difference.js';
import { LEAP_TURNS } from '../../../engine/bomber/display/playback.js';
import { parseWholeNumber } from '../../../engine/whole-numbers.js';
import type { KeyContext } from '../../key-contexts.js';
import type { Key } from '../../terminal/keys.js';
import { askText } from '../../widgets/dialogs.js';
import type { DashboardState } from '../dashboard/state.js';
import { showIncidents } from '../time/incidents.js';

function step(dashboard: DashboardState, key: Key): void {
  const { playback, log } = dashboard;
  log.running.release();
  if (['left', 'h', ','].includes(key)) playback.jumpTo(playback.turn - 1);
  else playback.stepForward();
}

function leap({ playback, log }: DashboardState, key: Key): void {
  log.running.release();
  playback.leap(key === '<' || key === 'shift-left' ? -1 : 1);
}

function toIncident(dashboard: DashboardState, key: Key): void {
  if (dashboard.playback.toIncident(key === ']' ? 1 : -1)) dashboard.log.running.release();
  else
    dashboard.say(
      key === '[' ? 'no earlier death or fault' : `no later death or fault${dashboard.isLive ? ' yet' : ''}`,
    );
}

function askTurn(dashboard: DashboardState): void {
  const { timeline } = dashboard.showing.match;
  dashboard.playback.pause();
  const submit = (text: string): void => dashboard.travelTo(parseWholeNumber(text, 0, timeline.turns));
  askText(dashboard.app, { title: 'Go to turn', prompt: `0 to ${timeline.turns}:`, submit });
}

function toLatest(dashboard: DashboardState): void {
  dashboard.travelTo(dashboard.showing.match.timeline.turns);
  if (dashboard.isLive) dashboard.playback.play();
}

function explain(dashboard: DashboardState): void {
  const { app, showing, playback } = dashboard;
  playback.pause();
  showIncidents(app, showing.match, playback.turn, (turn) => dashboard.travelTo(turn));
}

function differsAt({ showing: { match, previous } }: DashboardState): number | undefined {
  return previous && firstDifference(match.timeline, previous.timeline)?.turn;
}

export const TIME: KeyContext<DashboardState> = {
  title: 'Time',
  rows: [
    {
      keys: [' '],
      rank: 2,
      hint: ({ playback }) => (playback.playing ? 'pause' : 'play'),
      help: 'pause or play',
      run: ({ playback, isLive }) => playback.togglePause(isLive),
    },
    { keys: ['left', 'right', 'h', 'l'], label: '←→', rank: 2, hint: 'step', help: 'a turn back or on', run: step },
    {
      keys: [',', '.'],
      label: ', .',
      rank: 2,
      hint: ({ hasCursor, showing }) => (hasCursor || showing.live?.humanIsPlaying ? 'step' : undefined),
      help: 'the same, while the arrows move something',
      run: step,
    },
    { keys: ['<', '>', 'shift-left', 'shift-right'], label: '< >', help: `${LEAP_TURNS} turns back or on`, run: leap },
    {
      keys: ['+', '=', '-', '_'],
      label: '+-',
      rank: 4,
      hint: 'speed',
      help: 'faster or slower',
      run: ({ playback }, key) => playback.changeSpeed('+='.includes(key) ? 1 : -1),
    },
  ],
};

/** These give away what lies ahead, so an audience does not have them. */
export const JUMPS: KeyContext<DashboardState> = {
  title: 'Jumps',
  isOn: ({ shown }) => !shown.forAudience,
  rows: [
    { keys: ['x'], rank: 4, hint: 'why', help: 'explain each death and fault', run: explain },
    { keys: ['[', ']'], label: '[ ]', hint: 'deaths', help: 'previous or next death or fault', run: toIncident },
    { keys: ['g'], hint: 'go to', help: 'go to a turn', run: askTurn },
    {
      keys: ['L', 'G'],
      rank: 2,
      hint: ({ isLive, playback, showing }) =>
        isLive && playback.turn < showing.match.timeline.turns - 1 ? 'live' : undefined,
      help: 'back to live, or to the end',
      run: toLatest,
    },
    {
      keys: ['D'],
      rank: 1,
      hint: 'difference',
      help: 'the first turn that differs from the last run',
      when: (dashboard) => differsAt(dashboard) !== undefined,
      run: (dashboard) => dashboard.travelTo(differsAt(dashboard) ?? 0),
    },
  ],
};
