import { describeMove } from '../../../engine/bomber/display/describe.js';
import type { LogEntry } from '../../../engine/bomber/logs/entry.js';
import { patternFor } from '../../../engine/bomber/logs/selection.js';
import { quoted } from '../../../engine/text.js';
import type { Canvas } from '../../terminal/canvas.js';
import { type Rect, splitColumns, splitRows } from '../../terminal/geometry.js';
import { widthOf } from '../../terminal/glyphs.js';
import { WHEEL_ROWS } from '../../terminal/mouse.js';
import { type Span, styled, type Text, Theme } from '../../terminal/style.js';
import { drawPanel } from '../../widgets/panel.js';
import { fit, separated } from '../../widgets/text.js';
import { inSeatColour } from '../seats.js';
import { authorsOf, type RowLook, rowsOf } from './row.js';
import type { LogState } from './state.js';

/** One bot's log is headed by its move. The name gives way first in a narrow pane. */
function titleOf({ seat, host }: LogState, width: number): Text {
  if (seat === undefined) return 'Logs: all bots';
  const { match } = host.showing;
  const { turn } = host.playback;
  const move = describeMove(match, turn, seat);
  const name = inSeatColour(seat, match.shownNames[seat]);
  const long = move ? `, turn ${turn}: ${move}` : `, turn ${turn}`;
  if (widthOf([name, long]) <= width) return [name, long];
  const short = move ? `: ${move}` : '';
  return [...fit(name, Math.min(widthOf(name), width - short.length)), short];
}

function noteOf({ selection, anchor, wraps, shift, seat, host }: LogState): Text {
  const { text, errorsOnly, drawings } = selection.filter;
  const { logs, window, match } = host.showing;
  const dropped = seat === undefined ? logs.dropped.reduce((sum, count) => sum + count, 0) : logs.dropped[seat];
  const held =
    window && !window.isWhole && `turns ${window.firstTurn}-${Math.min(window.lastTurn, match.timeline.turns)}`;
  const facts = [
    errorsOnly && 'errors',
    text && `with ${quoted(text)}`,
    anchor ? 'scrolled' : 'following',
    wraps ? 'wrapped' : shift > 0 && `from column ${shift + 1}`,
    drawings && 'drawn lines',
    held && (window.holds(host.playback.turn) ? held : 'reading...'),
  ];
  const loss = dropped > 0 ? `${dropped.toLocaleString('en')} lines dropped` : '';
  return separated([styled(loss, Theme.warning), styled(facts.filter(Boolean).join(', '), Theme.muted)], ', ');
}

export function drawLogs(canvas: Canvas, area: Rect, log: LogState, focused: boolean): void {
  const { selection, wraps, shift, hit, prompt, host } = log;
  const inside = drawPanel(canvas, area, { title: titleOf(log, area.width - 4), note: noteOf(log), focused });
  const [body, promptLine] = splitRows(inside, 'rest', prompt ? 1 : 0);
  const sought = log.searched || selection.filter.text;
  const look: RowLook = {
    authors: authorsOf(host.showing.match.shownNames, body.width, log.seat !== undefined),
    width: body.width,
    turn: host.playback.turn,
    wraps,
    shift,
    hit,
    highlight: sought ? patternFor(sought) : undefined,
  };
  log.pageSize = Math.max(1, body.height);
  const { entries } = selection;
  const rows: { entry: LogEntry; text: Span[] }[] = [];
  for (let index = log.shownCount() - 1; index >= 0 && rows.length < body.height; index--) {
    const entry = entries[index];
    rows.unshift(
      ...rowsOf(entry, look)
        .slice(0, body.height)
        .map((text) => ({ entry, text })),
    );
  }
  const shown = rows.slice(-body.height);
  canvas.writeLines(
    body,
    shown.map(({ text }) => text),
  );
  canvas.onMouse(body, {
    wheel: (direction) => log.scroll(WHEEL_ROWS * direction),
    click: (_x, y) => shown[y] && host.playback.jumpTo(shown[y].entry.shownFrom),
  });
  if (!prompt) return;
  const [purpose, input] = splitColumns(promptLine, 9, 'rest');
  canvas.writeLines(purpose, [styled(` ${prompt.purpose}:`, Theme.title)]);
  prompt.input.draw(canvas, input);
}
