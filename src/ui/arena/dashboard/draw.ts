import { turnsWithHits } from '../../../engine/bomber/logs/hits.js';
import type { Canvas } from '../../terminal/canvas.js';
import { type Rect, splitRows } from '../../terminal/geometry.js';
import { separated } from '../../widgets/text.js';
import { resultKeys } from '../keys/index.js';
import { drawLogs } from '../logs/pane.js';
import { smallChartHeight } from '../panes/charts.js';
import { drawResult } from '../panes/result.js';
import { drawScores } from '../panes/scores.js';
import { drawShow } from '../panes/show.js';
import { drawBuildError } from '../runs/build-error.js';
import { drawProgress, drawStatusLine, modeOf } from '../time/status-line.js';
import { layOut } from './layout.js';
import type { DashboardState } from './state.js';

const ROOM_FOR_PANES_AND_CHART = 40;

function drawPanes(canvas: Canvas, area: Rect, dashboard: DashboardState): void {
  const { showing, playback, frame, shown, log, arena, chart, runs } = dashboard;
  const { match, live } = showing;
  log.catchUp();
  const [header, body, bar] = splitRows(area, 1, 'rest', 1);
  canvas.onMouse(area, {
    wheel: (direction) => (direction > 0 ? playback.stepForward() : dashboard.travelTo(playback.turn - 1)),
  });
  drawStatusLine(canvas, header, showing, playback, {
    message: dashboard.message ?? live?.invitation ?? live?.trouble,
    watching: runs.status?.(),
  });
  drawProgress(canvas, bar, showing, playback, turnsWithHits(log.view), (turn) => dashboard.travelTo(turn));
  const drawSide = (room: Rect): void => {
    const { buildError } = runs;
    drawLogs(
      canvas,
      buildError === undefined ? room : drawBuildError(canvas, room, buildError, 'the last good run stays', 0.7),
      log,
    );
  };
  if (shown.fullLogs) return drawSide(body);
  const plots = dashboard.plots();
  const logNeedsRoom = log.turnPanes.length > 1 && log.numbers.length === 0 && body.height < ROOM_FOR_PANES_AND_CHART;
  const smallHeight = (width: number): number =>
    arena.hasCursor || logNeedsRoom ? 0 : smallChartHeight(width, frame.state.players + plots.length);
  const panes = layOut(body, frame, chart.isLarge ? 'large' : smallHeight);
  arena.draw(canvas, panes.board);
  drawScores(canvas, panes.scores, match, frame.state, {
    movesTurn: dashboard.answeredTurn(),
    selected: log.seat,
    onClick: (seat) => log.toggleSeat(seat),
  });
  chart.draw(canvas, panes.chart, match, plots, playback.turn);
  drawSide(arena.drawCellFacts(canvas, panes.logs));
}

export function drawDashboard(canvas: Canvas, area: Rect, dashboard: DashboardState): void {
  const { showing, playback, frame, shown } = dashboard;
  const { match, live } = showing;
  if (shown.forAudience) {
    const status = live?.invitation ?? (playback.playing ? '' : modeOf(showing, playback));
    drawShow(canvas, area, match, frame, {
      status: separated([showing.title ?? '', status]),
      seat: dashboard.followedSeat(),
    });
  } else drawPanes(canvas, area, dashboard);
  if (dashboard.showsResult()) drawResult(canvas, area, match, resultKeys(dashboard));
}
