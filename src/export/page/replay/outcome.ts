import { INCIDENT_LOOKS, type Incident, incidentsOf, lessonsOf } from '../../../engine/bomber/display/incidents.js';
import { costOfFaults, headlineOf, whyItEnded } from '../../../engine/bomber/display/outcome.js';
import type { Drawing } from '../../../engine/bomber/drawing.js';
import { button, element, fill, seatBadge } from '../dom.js';
import type { ReplayContext } from './context.js';

/** It is known only afterwards, and names a loser. */
function isHindsight({ kind }: Incident): boolean {
  return kind === 'turningPoint' || kind === 'loss';
}

/** What an address calls it. */
function explanationName(incident: Incident): string {
  return `${isHindsight(incident) ? 'loss' : incident.kind === 'fault' ? 'fault' : 'death'}-${incident.seat}`;
}

/** How the match ended, and each death, fault and loss explained, the latest first. None gives away what is still to come. */
export class Outcome {
  readonly root: HTMLElement = element('div', { class: 'outcome' });
  private readonly parts = new Map<string, HTMLElement>();

  private readonly deathsAndFaults: readonly Incident[];
  private lessons: readonly Incident[] | undefined;

  constructor(private readonly context: ReplayContext) {
    this.deathsAndFaults = incidentsOf(context.match);
  }

  /** Turning points are searched for only when one may be shown. */
  private get incidents(): readonly Incident[] {
    const { match, view, playback } = this.context;
    if (view.why || playback.turn === match.timeline.turns) this.lessons ??= lessonsOf(match);
    return this.lessons ?? this.deathsAndFaults;
  }

  /** The one that the reader asked for. It stays on top while they look at the turns that led to it. */
  get pinned(): Incident | undefined {
    return this.incidents.find((incident) => explanationName(incident) === this.context.view.why);
  }

  pin(incident: Incident, turn: number): void {
    this.context.view.why = explanationName(incident);
    this.context.playback.jumpTo(turn);
  }

  /** The line that was played and a better one, from the turn on which they part. */
  drawingsOn(turn: number): readonly Drawing[] | undefined {
    const { pinned } = this;
    return pinned && isHindsight(pinned) && turn >= pinned.turn ? pinned.explain().drawings : undefined;
  }

  /** Tells whether anything has changed. */
  show(turn: number): boolean {
    const { view, playback, match } = this.context;
    const lastsUntil = (incident: Incident): number =>
      isHindsight(incident) ? match.timeline.turns : incident.shownFrom;
    if (this.pinned && turn > lastsUntil(this.pinned)) view.why = undefined;
    // Whoever stops on "turn 221" because a bot died on it is asking why.
    const looksAhead = !playback.playing && !view.isOn('audience');
    const isDue = (incident: Incident): boolean =>
      view.why === 'all' || turn >= (looksAhead && !isHindsight(incident) ? incident.turn : lastsUntil(incident));
    const isChosen = ({ seat }: Incident): number => Number(seat === view.seat);
    const due = this.incidents.filter(isDue).sort((a, b) => lastsUntil(b) - lastsUntil(a) || isChosen(b) - isChosen(a));
    const ending = turn === match.timeline.turns ? ('ending' as const) : undefined;
    const parts = [...new Set([ending, this.pinned, ...due])].flatMap((what) => (what ? this.partFor(what) : []));
    const { children } = this.root;
    if (parts.length === children.length && parts.every((part, index) => part === children[index])) return false;
    fill(this.root, parts);
    return true;
  }

  private partFor(what: Incident | 'ending'): HTMLElement {
    const name = what === 'ending' ? what : explanationName(what);
    const part = this.parts.get(name) ?? (what === 'ending' ? this.ending() : this.explanation(what));
    this.parts.set(name, part);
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
    const when = kind === 'loss' ? '' : ` on turn ${turn}`;
    const { lines, decisiveTurn } = incident.explain();
    return element(
      'div',
      { class: 'incident' },
      seatBadge(seat),
      element('strong', {}, `${this.context.match.shownNames[seat]} ${INCIDENT_LOOKS[kind].words}${when} `),
      button(`See turn ${decisiveTurn}`, () => this.pin(incident, decisiveTurn), { class: 'link' }),
      element(kind === 'fault' ? 'pre' : 'div', { class: 'cause' }, lines.join('\n')),
    );
  }
}
