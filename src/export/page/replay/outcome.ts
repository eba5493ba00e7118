import { INCIDENT_LOOKS, type Incident } from '../../../engine/bomber/display/incidents.js';
import { costOfFaults, headlineOf, whyItEnded } from '../../../engine/bomber/display/outcome.js';
import { explanationName } from '../address.js';
import { button, element, fill, seatBadge } from '../dom.js';
import type { ReplayContext } from './context.js';

/** How the match ended, and each death and fault explained, the latest first. None gives away what is still to come. */
export class Outcome {
  readonly root: HTMLElement = element('div', { class: 'outcome' });
  private readonly parts = new Map<Incident | 'ending', HTMLElement>();

  constructor(
    private readonly context: ReplayContext,
    private readonly incidents: readonly Incident[],
  ) {}

  /** The one that the reader asked for. It stays on top while they look at the turns that led to it. */
  get pinned(): Incident | undefined {
    return this.incidents.find((incident) => explanationName(incident) === this.context.view.why);
  }

  pin(incident: Incident, turn: number): void {
    this.context.view.why = explanationName(incident);
    this.context.playback.jumpTo(turn);
  }

  /** Tells whether anything has changed. */
  show(turn: number): boolean {
    const { view, playback, match } = this.context;
    if (this.pinned && turn > this.pinned.shownFrom) view.why = undefined;
    // Whoever stops on "turn 221" because a bot died on it is asking why.
    const looksAhead = !playback.playing && !view.isOn('audience');
    const isDue = (incident: Incident): boolean =>
      view.why === 'all' || turn >= (looksAhead ? incident.turn : incident.shownFrom);
    const isChosen = ({ seat }: Incident): number => Number(seat === view.seat);
    const due = this.incidents.filter(isDue).sort((a, b) => b.turn - a.turn || isChosen(b) - isChosen(a));
    const ending = turn === match.timeline.turns ? ('ending' as const) : undefined;
    const parts = [...new Set([ending, this.pinned, ...due])].flatMap((what) => (what ? this.partFor(what) : []));
    const { children } = this.root;
    if (parts.length === children.length && parts.every((part, index) => part === children[index])) return false;
    fill(this.root, parts);
    return true;
  }

  private partFor(what: Incident | 'ending'): HTMLElement {
    const part = this.parts.get(what) ?? (what === 'ending' ? this.ending() : this.explanation(what));
    this.parts.set(what, part);
    return part;
  }

  private ending(): HTMLElement {
    const { match } = this.context;
    return element(
      'p',
      { class: 'ending' },
      element('strong', {}, headlineOf(match)),
      match.finished && `. It ended because ${whyItEnded(match)}. `,
      costOfFaults(match),
    );
  }

  private explanation(incident: Incident): HTMLElement {
    const { kind, seat, turn } = incident;
    const { lines, decisiveTurn } = incident.explain();
    return element(
      'div',
      { class: 'incident' },
      seatBadge(seat),
      element('strong', {}, `${this.context.match.shownNames[seat]} ${INCIDENT_LOOKS[kind].words} on turn ${turn} `),
      button(`See turn ${decisiveTurn}`, () => this.pin(incident, decisiveTurn), { class: 'link' }),
      element(kind === 'fault' ? 'pre' : 'div', { class: 'cause' }, lines.join('\n')),
    );
  }
}
