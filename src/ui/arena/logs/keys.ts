import { clamp } from '../../terminal/geometry.js';
import type { Binding } from '../../view.js';
import { InputLine } from '../../widgets/input-line.js';
import type { LogState } from './state.js';

const SHIFT_STEP = 16;
const MAX_SHIFT = 4000;

/** The only keys while a filter or a search is being typed. */
export function promptKeys(log: LogState): Binding[] | undefined {
  const { prompt } = log;
  if (!prompt) return undefined;
  const finish = (text: string): void => {
    log.prompt = undefined;
    if (prompt.purpose === 'filter') log.selection.change({ text });
    else log.search(text);
  };
  return [
    {
      keys: ['enter'],
      hint: prompt.purpose === 'filter' ? 'keep filter' : 'search',
      run: () => finish(prompt.input.value),
    },
    { keys: ['escape'], hint: 'cancel', run: () => finish('') },
  ];
}

/** Keys for what is being looked for, which lead the footer. */
export function lookingKeys(log: LogState): Binding[] {
  const { seat, text, errorsOnly } = log.selection.filter;
  const hits: Binding = {
    keys: ['n', 'N'],
    label: 'n N',
    hint: 'hits',
    help: 'next, previous hit',
    run: (key) => log.findHit(key === 'n' ? 1 : -1),
  };
  const isNarrowed = seat !== undefined || text || errorsOnly || log.searched;
  return [
    ...(log.searched ? [hits] : []),
    ...(log.anchor ? [{ keys: ['end'], hint: 'follow', run: () => log.follow() }] : []),
    ...(isNarrowed ? [{ keys: ['escape'], hint: 'all logs', run: () => log.clearFilters() }] : []),
  ];
}

/** While the log has the focus. */
export function sidewaysKeys(log: LogState): Binding {
  const run = (key: string): void => {
    log.wraps = false;
    log.shift = clamp(log.shift + (key === 'left' || key === 'h' ? -SHIFT_STEP : SHIFT_STEP), 0, MAX_SHIFT);
  };
  return { keys: ['left', 'h', 'right', 'l'], label: '←→', hint: 'long lines', run };
}

export function logKeys(log: LogState): Binding[] {
  const { filter } = log.selection;
  const ask = (purpose: 'filter' | 'search', value: string): void => {
    const onChange = purpose === 'filter' ? (text: string): void => log.selection.change({ text }) : undefined;
    log.prompt = { purpose, input: new InputLine(value, { onChange }) };
  };
  const steps: Record<string, number> = { up: -1, k: -1, down: 1, j: 1, pageup: -log.pageSize, pagedown: log.pageSize };
  const seats = log.host.showing.match.shownNames.map((_, seat) => String(seat));
  const toggleWrap = (): void => {
    log.wraps = !log.wraps;
  };
  return [
    {
      keys: seats,
      label: `0-${seats.at(-1)}`,
      hint: 'bot',
      help: "one bot's log and drawing; again for all",
      run: (key) => log.toggleSeat(Number(key)),
    },
    { keys: ['/'], hint: 'filter', help: 'filter the log by text', run: () => ask('filter', filter.text) },
    {
      keys: ['s'],
      hint: 'search',
      help: 'search all turns, and jump the board to a hit',
      run: () => ask('search', ''),
    },
    {
      keys: ['e'],
      help: 'only standard error (E), warnings (W) and faults (!)',
      run: () => log.selection.change({ errorsOnly: !filter.errorsOnly }),
    },
    {
      keys: ['V'],
      help: 'list the lines that draw, too',
      run: () => log.selection.change({ drawings: !filter.drawings }),
    },
    { keys: ['w'], help: 'wrap long lines', run: toggleWrap },
    { keys: Object.keys(steps), label: '↑↓ pgup pgdn', help: 'scroll the log', run: (key) => log.scroll(steps[key]) },
    {
      keys: ['home', 'end'],
      label: 'home end',
      help: "the log's first line; follow again",
      run: (key) => log.scroll(key === 'home' ? -Infinity : Infinity),
    },
  ];
}
