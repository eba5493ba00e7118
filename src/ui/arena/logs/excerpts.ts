import type { LogEntry, LogSource } from '../../../engine/bomber/logs/entry.js';
import { plural } from '../../../engine/text.js';
import { copyToClipboard, type Rows, showInPager } from '../../outside.js';
import type { Choice } from '../../widgets/dialogs.js';
import type { LogState } from './state.js';

/** A part of the log that can be copied or opened in the pager. */
interface Excerpt {
  readonly name: string;
  readonly keys: { readonly copy: string; readonly page: string };
  rows(): Rows;
}

function* everyEntry(source: LogSource): Generator<LogEntry> {
  if (source.readAll) for (const [, entries] of source.readAll()) yield* entries;
  else for (let turn = 0; turn <= source.lastTurn; turn++) yield* source.entriesOn(turn) ?? [];
}

/** The chosen line, if there is one, the turn and the whole log. Several bots' lines are as `blastdeck logs` prints them. */
function excerptsOf({ view, source, pane, answeredTurn, turnPanes, host }: LogState): Excerpt[] {
  const { chosen } = pane;
  const names = host.showing.match.shownNames;
  const rowOf = ({ turn, seat, text }: LogEntry): string[] => [String(turn), names[seat], text];
  const turnRows = (): Rows => {
    const only = turnPanes.find((other) => other === pane)?.seat;
    const entries = (view.linesOn(answeredTurn) ?? [])
      .flatMap(({ entry, count }) => Array<LogEntry>(count).fill(entry))
      .filter(({ seat }) => seat === (only ?? seat));
    return entries.every(({ seat }) => seat === entries[0].seat)
      ? entries.map(({ text }) => [text])
      : entries.map(rowOf);
  };
  function* logRows(): Rows {
    for (const entry of everyEntry(source)) if (view.test.passes(entry)) yield rowOf(entry);
  }
  return [
    ...(chosen ? [{ name: 'the line', keys: { copy: 'y', page: 'o' }, rows: () => [[chosen.entry.text]] }] : []),
    { name: `turn ${answeredTurn}`, keys: { copy: 't', page: 'T' }, rows: turnRows },
    { name: 'the filtered log, every turn', keys: { copy: 'l', page: 'L' }, rows: logRows },
  ];
}

export function copyChoices(log: LogState): Choice[] {
  const { host } = log;
  return excerptsOf(log).map(({ name, keys, rows }) => ({
    label: `Copy ${name}`,
    key: keys.copy,
    run: () => host.say(`copied ${plural(copyToClipboard(host.app, rows()), 'line')}`),
  }));
}

export function pagerChoices(log: LogState): Choice[] {
  return excerptsOf(log).map(({ name, keys, rows }) => ({
    label: `Open ${name} in the pager`,
    key: keys.page,
    run: () => showInPager(log.host.app, rows()),
  }));
}
