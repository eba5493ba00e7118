import { incidentsOf } from '../../engine/bomber/display/incidents.js';
import type { Match } from '../../engine/bomber/match.js';
import { InputError } from '../../engine/errors.js';
import type { App } from '../app.js';
import type { Binding } from '../view.js';
import { askText } from '../widgets/dialogs.js';
import { showIncidents } from './incidents.js';
import type { Playback } from './playback.js';

const LEAP = 10;

export interface TimeControls {
  readonly app: App;
  readonly match: Match;
  readonly playback: Playback;
  readonly isLive: boolean;
  /** False while the arrows steer something else. */
  readonly hasArrows: boolean;
  /** Runs before the turn on screen is moved by hand. */
  travelling(): void;
  say(message: string): void;
}

/** The keys that move through a match: those that lead the footer, those that give away what lies `ahead`, and the rest. */
export function timeKeys({ app, match, playback, isLive, hasArrows, travelling, say }: TimeControls): {
  first: Binding[];
  ahead: Binding[];
  rest: Binding[];
} {
  const { timeline } = match;
  const jumpTo = (turn: number): void => {
    travelling();
    playback.jumpTo(turn);
  };
  const step = (key: string): void => {
    if (['left', 'h', ','].includes(key)) return jumpTo(playback.turn - 1);
    travelling();
    playback.stepForward();
  };
  const togglePause = (): void => {
    if (playback.playing) return playback.pause();
    if (!isLive && playback.turn === timeline.turns) jumpTo(match.setup.firstTurn);
    playback.play();
  };
  const toIncident = (key: string): void => {
    const turns = incidentsOf(match).map(({ shownFrom }) => shownFrom);
    const turn = key === ']' ? turns.find((at) => at > playback.turn) : turns.findLast((at) => at < playback.turn);
    if (turn === undefined)
      say(`no ${key === ']' ? 'later' : 'earlier'} death or fault${isLive && key === ']' ? ' yet' : ''}`);
    else jumpTo(turn);
  };
  const askTurn = (): void => {
    playback.pause();
    const submit = (text: string): void => {
      if (!/^\d+$/.test(text.trim()) || Number(text) > timeline.turns)
        throw new InputError(`Type a number from 0 to ${timeline.turns}.`);
      jumpTo(Number(text));
    };
    askText(app, { title: 'Go to turn', prompt: `0 to ${timeline.turns}:`, submit });
  };
  const toLatest = (): void => {
    jumpTo(timeline.turns);
    if (isLive) playback.play();
  };
  const explain = (): void => {
    playback.pause();
    showIncidents(app, match, playback.turn, jumpTo);
  };
  const isBehind = isLive && playback.turn < timeline.turns - 1;
  const latest: Binding = {
    keys: ['L', 'G'],
    hint: isBehind ? 'live' : undefined,
    help: isLive ? 'return to live' : 'the end',
    run: toLatest,
  };
  return {
    first: [
      { keys: [' '], hint: playback.playing ? 'pause' : 'play', run: togglePause },
      ...(isBehind ? [latest] : []),
      hasArrows
        ? {
            keys: ['left', 'right', 'h', 'l', ',', '.'],
            label: '←→',
            hint: 'step',
            help: 'a turn back or on (also , and .)',
            run: step,
          }
        : { keys: [',', '.'], label: ', .', hint: 'step', help: 'a turn back or on', run: step },
      {
        keys: ['+', '=', '-', '_'],
        label: '+-',
        hint: 'speed',
        help: 'from 1 turn a second to unpaced',
        run: (key) => playback.changeSpeed('+='.includes(key) ? 1 : -1),
      },
    ],
    ahead: [
      { keys: ['x'], hint: 'why', help: 'explain each death and fault', run: explain },
      { keys: ['[', ']'], label: '[ ]', hint: 'deaths', help: 'previous, next death or fault', run: toIncident },
      { keys: ['g'], hint: 'go to', help: 'go to a turn', run: askTurn },
      latest,
    ],
    rest: [
      {
        keys: ['<', '>', 'shift-left', 'shift-right'],
        label: '< >',
        help: `${LEAP} turns back or on`,
        run: (key) => jumpTo(playback.turn + (key === '<' || key === 'shift-left' ? -LEAP : LEAP)),
      },
    ],
  };
}
