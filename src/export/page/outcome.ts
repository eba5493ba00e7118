import { INCIDENT_LOOKS, type Incident } from '../../engine/bomber/display/incidents.js';
import { costOfFaults, headlineOf, whyItEnded } from '../../engine/bomber/display/outcome.js';
import type { Match } from '../../engine/bomber/match.js';
import { button, element, panel, seatBadge } from './dom.js';

/** How the match ended, and each death and fault explained. Each part appears on its turn, so none gives the end away. */
export class OutcomePanel {
  readonly root: HTMLElement;
  private readonly parts: { shownFrom: number; part: HTMLElement }[];
  private showsAll = false;

  constructor(match: Match, incidents: readonly Incident[], jumpTo: (turn: number) => void) {
    const ending = element(
      'p',
      { class: 'ending' },
      element('strong', {}, headlineOf(match)),
      match.finished && `. It ended because ${whyItEnded(match)}. `,
      costOfFaults(match),
    );
    const explained = incidents.map(({ kind, seat, turn, shownFrom, explain }) => {
      const { lines, decisiveTurn } = explain();
      const part = element(
        'div',
        { class: 'incident' },
        seatBadge(seat),
        element('strong', {}, `${match.shownNames[seat]} ${INCIDENT_LOOKS[kind].words} on turn ${turn} `),
        button(`See turn ${decisiveTurn}`, () => jumpTo(decisiveTurn), { class: 'link' }),
        ...lines.map((line) => element('div', { class: 'muted' }, line)),
      );
      return { shownFrom, part };
    });
    this.parts = [{ shownFrom: match.timeline.turns, part: ending }, ...explained.reverse()];
    this.root = panel(
      'What happened',
      'outcome',
      element('div', { class: 'scrolls' }, ...this.parts.map(({ part }) => part)),
    );
    // Going back to the turn that a part names must not hide that part.
    this.root.addEventListener('click', () => this.showAll(), { capture: true });
  }

  showAll(): void {
    this.showsAll = true;
    this.show(Infinity);
  }

  show(turn: number): void {
    for (const { shownFrom, part } of this.parts) part.hidden = !this.showsAll && shownFrom > turn;
    this.root.hidden = this.parts.every(({ part }) => part.hidden);
  }
}
