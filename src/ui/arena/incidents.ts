import { INCIDENT_LOOKS, incidentsOf } from '../../engine/bomber/display/incidents.js';
import type { Match } from '../../engine/bomber/match.js';
import type { App } from '../app.js';
import { centred, inset, splitRows } from '../terminal/geometry.js';
import type { View } from '../view.js';
import { List } from '../widgets/list.js';
import { drawPanel } from '../widgets/panel.js';
import { wrapAll } from '../widgets/text.js';
import { inSeatColour } from './seats.js';

/** Lists the incidents with their explanations, starting at the last one before `turn`. */
export function showIncidents(app: App, match: Match, turn: number, jumpTo: (turn: number) => void): void {
  const incidents = incidentsOf(match).map((incident) => ({ ...incident, ...incident.explain() }));
  const list = new List(incidents, {
    row: ({ seat, kind, turn: when }) => [
      `turn ${String(when).padEnd(5)}`,
      inSeatColour(seat, match.shownNames[seat]),
      ` ${INCIDENT_LOOKS[kind].words}`,
    ],
    whenEmpty: 'Nobody has died or gone offline.',
  });
  const latest = incidents.findLast((incident) => incident.turn < turn);
  list.select((incident) => incident === latest);
  const jump = (): void => {
    app.pop(view);
    if (list.selected) jumpTo(list.selected.decisiveTurn);
  };
  const view: View = {
    isOverlay: true,
    draw(canvas, area): void {
      const rows = Math.max(1, Math.min(incidents.length, 8));
      const inside = inset(drawPanel(canvas, centred(area, 78, rows + 13), { title: 'Why?', focused: true }), 1);
      const [top, , detail] = splitRows(inside, rows, 1, 'rest');
      list.draw(canvas, top);
      canvas.writeLines(detail, wrapAll(list.selected?.lines ?? [], detail.width));
    },
    bindings: () =>
      list.bindings([
        { keys: ['enter'], hint: 'go to the decisive turn', run: jump },
        { keys: ['escape', 'x'], hint: 'close', run: () => app.pop(view) },
      ]),
  };
  app.push(view);
}
