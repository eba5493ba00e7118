import type { Incident } from '../../engine/bomber/display/incidents.js';
import type { Point } from '../../engine/bomber/drawing.js';
import type { Match } from '../../engine/bomber/match.js';
import type { Playback } from '../../ui/arena/playback.js';
import { clamp } from '../../ui/terminal/geometry.js';
import type { Controls } from './controls.js';
import type { PageBinding } from './keys.js';
import type { LogPanel } from './log.js';
import type { OutcomePanel } from './outcome.js';

const LEAP = 10;
const ARROWS: Readonly<Record<string, Point>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

export interface Layers {
  danger: boolean;
  drawings: boolean;
  cursor?: Point;
}

interface ReplayParts {
  readonly root: HTMLElement;
  readonly match: Match;
  readonly incidents: readonly Incident[];
  readonly playback: Playback;
  readonly layers: Layers;
  readonly log: LogPanel;
  readonly controls: Controls;
  readonly outcome: OutcomePanel;
  showHelp(): void;
}

/** The dashboard's keys, as far as a page has a use for them. */
export function replayKeys(parts: ReplayParts): PageBinding[] {
  const { root, match, incidents, playback, layers, log, controls, outcome, showHelp } = parts;
  const { width, height, players } = match.timeline.latest;
  const set = (changes: Partial<Layers>): void => void Object.assign(layers, changes);
  const arrow = (key: string): void => {
    const { cursor } = layers;
    const { x, y } = ARROWS[key];
    if (cursor) set({ cursor: { x: clamp(cursor.x + x, 0, width - 1), y: clamp(cursor.y + y, 0, height - 1) } });
    else controls.step(x);
  };
  const toIncident = (key: string): void => {
    const turns = incidents.map(({ shownFrom }) => shownFrom);
    const found = key === ']' ? turns.find((at) => at > playback.turn) : turns.findLast((at) => at < playback.turn);
    playback.jumpTo(found ?? playback.turn);
  };
  const pickBot = (key: string): void => {
    if (Number(key) < players) log.change({ seat: log.filter.seat === Number(key) ? undefined : Number(key) });
  };
  const edit = (field: HTMLInputElement) => (): void => {
    field.focus();
    field.select();
  };
  const look = (name: string) => (): void => void root.classList.toggle(name);
  return [
    { keys: [' '], label: 'space', help: 'play or pause', run: () => controls.togglePause() },
    { keys: ['ArrowLeft', 'ArrowRight'], label: '← →', help: 'a turn back or on, or move the cell cursor', run: arrow },
    {
      keys: ['ArrowUp', 'ArrowDown'],
      label: '↑ ↓',
      help: 'move the cell cursor',
      run: arrow,
      isOn: () => layers.cursor !== undefined,
    },
    { keys: [',', '.', 'h', 'l'], help: 'a turn back or on', run: (key) => controls.step(',h'.includes(key) ? -1 : 1) },
    { keys: ['<', '>'], help: `${LEAP} turns back or on`, run: (key) => controls.step(key === '<' ? -LEAP : LEAP) },
    {
      keys: ['+', '=', '-', '_'],
      label: '+ -',
      help: 'faster or slower',
      run: (key) => controls.changeSpeed('+='.includes(key) ? 1 : -1),
    },
    { keys: ['g'], help: 'go to a turn', run: edit(controls.turnField) },
    { keys: ['Home'], help: 'the start', run: () => playback.jumpTo(0) },
    { keys: ['L', 'G', 'End'], help: 'the end', run: () => playback.jumpTo(match.timeline.turns) },
    { keys: ['[', ']'], help: 'previous or next death or fault', run: toIncident },
    { keys: ['x'], help: 'explain each death and fault', run: () => outcome.showAll() },
    { keys: ['d'], help: 'danger: in how many turns each cell burns', run: () => set({ danger: !layers.danger }) },
    { keys: ['c'], help: 'the cell cursor', run: () => set({ cursor: layers.cursor ? undefined : { x: 0, y: 0 } }) },
    { keys: [...'0123456789'], label: '0-9', help: "one bot's log and drawing, or all again", run: pickBot },
    { keys: ['v'], help: 'show or hide the drawing', run: () => set({ drawings: !layers.drawings }) },
    { keys: ['V'], help: 'list the lines that draw', run: () => log.change({ drawings: !log.filter.drawings }) },
    { keys: ['/'], help: 'filter the log', run: edit(log.filterField) },
    { keys: ['s'], help: 'find text in the whole log', run: edit(log.searchField) },
    { keys: ['n', 'N'], help: 'next or previous find', run: (key) => log.find(key === 'n' ? 1 : -1) },
    { keys: ['e'], help: 'errors only', run: () => log.change({ errorsOnly: !log.filter.errorsOnly }) },
    { keys: ['w'], help: 'wrap or cut long lines', run: look('cuts-lines') },
    { keys: ['f'], help: 'the log alone', run: look('log-alone') },
    { keys: ['t'], help: 'a large chart', run: look('large-chart') },
    { keys: ['P'], help: 'for a projector: no log, and no hint of the end', run: look('for-show') },
    { keys: ['?'], help: 'these keys', run: showHelp },
  ];
}
