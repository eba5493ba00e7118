import { LEAP_TURNS } from '../../../engine/bomber/display/playback.js';
import type { Point } from '../../../engine/bomber/drawing.js';
import type { LogPanel } from '../log/panel.js';
import type { ReplayContext } from './context.js';
import type { Controls } from './controls.js';
import type { PageBinding } from './keys.js';
import type { ReplayView, Switch } from './view.js';

const ARROWS: Readonly<Record<string, Point>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

interface ReplayParts {
  readonly log: LogPanel;
  readonly controls: Controls;
  showHelp(): void;
}

/** The dashboard's keys, as far as a page has a use for them. */
export function replayBindings({ match, playback, view }: ReplayContext, parts: ReplayParts): PageBinding[] {
  const { log, controls, showHelp } = parts;
  const { width, height, players } = match.timeline.latest;
  const set = (changes: Partial<ReplayView>): void => void Object.assign(view, changes);
  const arrow = (key: string): void => {
    const { cursor } = view;
    const { x, y } = ARROWS[key];
    if (!cursor) return controls.step(x);
    const next = { x: cursor.x + x, y: cursor.y + y };
    if (next.x >= 0 && next.y >= 0 && next.x < width && next.y < height) set({ cursor: next });
  };
  const pickBot = (key: string): void => {
    if (Number(key) < players) set({ seat: view.seat === Number(key) ? undefined : Number(key) });
  };
  const edit = (field: HTMLInputElement) => (): void => {
    field.focus();
    field.select();
  };
  const flip = (name: Switch) => (): void => view.flip(name);
  return [
    { keys: [' '], label: 'space', help: 'play or pause', run: () => playback.togglePause() },
    { keys: ['ArrowLeft', 'ArrowRight'], label: '← →', help: 'a turn back or on, or move the cell cursor', run: arrow },
    {
      keys: ['ArrowUp', 'ArrowDown'],
      label: '↑ ↓',
      help: 'move the cell cursor',
      run: arrow,
      isOn: () => view.cursor !== undefined,
    },
    { keys: [',', '.', 'h', 'l'], help: 'a turn back or on', run: (key) => controls.step(',h'.includes(key) ? -1 : 1) },
    { keys: ['<', '>'], help: `${LEAP_TURNS} turns back or on`, run: (key) => playback.leap(key === '<' ? -1 : 1) },
    {
      keys: ['+', '=', '-', '_'],
      label: '+ -',
      help: 'faster or slower',
      run: (key) => controls.changeSpeed('+='.includes(key) ? 1 : -1),
    },
    { keys: ['g'], help: 'go to a turn', run: edit(controls.turnField) },
    { keys: ['Home'], help: 'the start', run: () => playback.jumpTo(0) },
    { keys: ['L', 'G', 'End'], help: 'the end', run: () => playback.jumpTo(match.timeline.turns) },
    {
      keys: ['[', ']'],
      help: 'previous or next death or fault',
      run: (key) => playback.toIncident(key === '[' ? -1 : 1),
    },
    {
      keys: ['x'],
      help: 'explain each death, fault and loss',
      run: () => set({ why: view.why === 'all' ? undefined : 'all' }),
    },
    { keys: ['d'], help: 'danger: in how many turns each cell burns', run: flip('danger') },
    { keys: ['c'], help: 'the cell cursor', run: () => set({ cursor: view.cursor ? undefined : { x: 0, y: 0 } }) },
    { keys: [...'0123456789'], label: '0-9', help: "one bot's log and drawing, or all again", run: pickBot },
    { keys: ['v'], help: 'show or hide the drawing', run: flip('no-drawings') },
    { keys: ['V'], help: 'list the lines that draw', run: flip('drawing-lines') },
    { keys: ['/'], help: 'add a filter: text or a pattern; ! in front hides', run: edit(log.tools.filterField) },
    { keys: ['s'], help: 'find text in the whole log', run: edit(log.tools.findField) },
    { keys: ['n', 'N'], help: 'next or previous hit', run: (key) => log.find(key === 'n' ? 1 : -1) },
    { keys: ['T'], help: 'one turn of the log, with what changed', run: flip('one-turn') },
    { keys: ['e'], help: 'errors only', run: flip('errors') },
    { keys: ['w'], help: 'wrap long lines', run: flip('wrap') },
    { keys: ['f'], help: 'the log alone', run: flip('log-alone') },
    { keys: ['t'], help: 'a large chart', run: flip('large-chart') },
    { keys: ['P'], help: 'for a projector: no log, and no hint of the end', run: flip('audience') },
    {
      keys: ['Escape'],
      label: 'esc',
      help: 'undo one choice: cursor, explanation, find, filter, bot',
      run: () => view.backOut(),
    },
    { keys: ['?'], help: 'these keys', run: showHelp },
  ];
}
