import type { Canvas } from '../terminal/canvas.js';
import { type Rect, splitRows } from '../terminal/geometry.js';
import type { Dashboard } from './dashboard.js';
import { resultKeys } from './dashboard-keys.js';
import { layOut } from './layout.js';
import { drawLogs } from './logs/pane.js';
import { drawResult } from './result.js';
import { drawScores } from './scores.js';
import { drawShow } from './show.js';
import { drawProgress, drawStatusLine, modeOf } from './status-line.js';

function drawPanes(canvas: Canvas, area: Rect, dashboard: Dashboard): void {
  const { showing, playback, frame, shown, log, arena, chart, runs } = dashboard;
  const { match, live } = showing;
  const [header, body, bar] = splitRows(area, 1, 'rest', 1);
  canvas.onMouse(area, {
    wheel: (direction) => (direction > 0 ? playback.stepForward() : dashboard.travelTo(playback.turn - 1)),
  });
  drawStatusLine(canvas, header, showing, playback, {
    message: dashboard.message ?? live?.invitation ?? live?.trouble,
    watching: runs.status?.(),
  });
  drawProgress(canvas, bar, showing, playback, (turn) => dashboard.travelTo(turn));
  const drawSide = (room: Rect): void => drawLogs(canvas, runs.drawError?.(canvas, room) ?? room, log, shown.logFocus);
  if (shown.fullLogs) return drawSide(body);
  const panes = layOut(body, frame, chart.isLarge ? 'large' : arena.hasCursor ? 'none' : 'small');
  arena.draw(canvas, panes.board);
  drawScores(canvas, panes.scores, match, frame.state, {
    movesTurn: dashboard.answeredTurn(),
    selected: log.seat,
    onClick: (seat) => log.toggleSeat(seat),
  });
  chart.draw(canvas, panes.chart, match.timeline, dashboard.plots(), playback.turn);
  drawSide(arena.drawCellFacts(canvas, panes.logs));
}

export function drawDashboard(canvas: Canvas, area: Rect, dashboard: Dashboard): void {
  const { showing, playback, frame, shown } = dashboard;
  const { match, live } = showing;
  if (shown.forAudience) {
    const status = live?.invitation ?? (playback.playing ? '' : modeOf(showing, playback));
    drawShow(canvas, area, match, frame, status, dashboard.followedSeat());
  } else drawPanes(canvas, area, dashboard);
  if (dashboard.showsResult()) drawResult(canvas, area, match, resultKeys(dashboard));
}
