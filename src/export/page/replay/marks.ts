import { INCIDENT_LOOKS, type Incident, incidentsOf, marksOf } from '../../../engine/bomber/display/incidents.js';
import { turnsWithHits } from '../../../engine/bomber/logs/hits.js';
import type { LogView } from '../../../engine/bomber/logs/view.js';
import type { Match } from '../../../engine/bomber/match.js';
import { button, element, fill, seatColour, svg, withStyle } from '../dom.js';

/** Above the timeline: deaths and faults, the chosen bot's turning point, and the turns with hits in the log. */
export class Marks {
  readonly root: HTMLElement = element('div', { class: 'marks' });
  private shown: { seat: number | undefined; log: LogView; isScanned: boolean } | undefined;

  constructor(
    private readonly match: Match,
    private readonly pick: (incident: Incident) => void,
  ) {}

  show(seat: number | undefined, log: LogView): void {
    const { match, shown } = this;
    const { isScanned } = log;
    if (shown && shown.seat === seat && shown.log === log && shown.isScanned === isScanned) return;
    this.shown = { seat, log, isScanned };
    const all = seat === undefined ? incidentsOf(match) : marksOf(match);
    const incidents = all.filter((each) => each.kind !== 'turningPoint' || each.seat === seat);
    const ticks = turnsWithHits(log).map((turn) => `M${turn} 0v1`);
    const hits = svg(
      'svg',
      { viewBox: `0 0 ${match.timeline.turns || 1} 1`, preserveAspectRatio: 'none', 'aria-hidden': 'true' },
      svg('path', { d: ticks.join(''), 'vector-effect': 'non-scaling-stroke' }),
    );
    withStyle(this.root, { '--marks': `${incidents.length}` });
    fill(this.root, [hits, ...incidents.map((_, index) => this.markFor(incidents, index))]);
  }

  /** It is as near its turn as it can be without covering another, at any width. */
  private markFor(incidents: readonly Incident[], index: number): HTMLElement {
    const { shownNames, timeline } = this.match;
    const { kind, seat, turn } = incidents[index];
    const { mark, words } = INCIDENT_LOOKS[kind];
    const title = `${shownNames[seat]} ${words} on turn ${turn}`;
    const made = button(mark, () => this.pick(incidents[index]), { title, 'aria-label': title, tabindex: -1 });
    const clearOf = incidents
      .slice(0, index + 1)
      .map(({ shownFrom }, other) => `${(100 * shownFrom) / timeline.turns}% + ${index - other} * var(--mark)`);
    const left = `min(max(${clearOf.join(', ')}), 100% - ${incidents.length - 1 - index} * var(--mark))`;
    return withStyle(made, { left, color: seatColour(seat) });
  }
}
