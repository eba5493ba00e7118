import { INCIDENT_LOOKS, type Incident } from '../../engine/bomber/display/incidents.js';
import type { Match } from '../../engine/bomber/match.js';
import type { Playback } from '../../ui/arena/playback.js';
import { button, element, seatColour, svg, withStyle } from './dom.js';

// Drawn, since a font may lack these signs or show them as emoji.
const ICONS = {
  play: 'M4 2v12l10-6z',
  pause: 'M3 2h4v12H3zm6 0h4v12H9z',
  back: 'M3 3h2v10H3zm10 0v10L6 8z',
  on: 'M11 3h2v10h-2zM3 3v10l7-5z',
};

function icon(name: keyof typeof ICONS): SVGElement {
  return svg('svg', { viewBox: '0 0 16 16', class: 'icon', 'aria-hidden': 'true' }, svg('path', { d: ICONS[name] }));
}

export interface Toggle {
  readonly label: string;
  isOn(): boolean;
  flip(): void;
}

/** The timeline, and buttons for what the keys do. */
export class Controls {
  readonly root: HTMLElement;
  readonly turnField: HTMLInputElement;
  private readonly slider: HTMLInputElement;
  private readonly playButton = button(icon('play'), () => this.togglePause(), { class: 'primary' });
  private readonly speed = element('span', { class: 'speed' });
  private readonly toggleButtons: HTMLButtonElement[];

  constructor(
    private readonly match: Match,
    private readonly playback: Playback,
    incidents: readonly Incident[],
    private readonly toggles: readonly Toggle[],
  ) {
    const { turns } = match.timeline;
    this.slider = element('input', { type: 'range', min: 0, max: turns, 'aria-label': 'Timeline' });
    this.slider.oninput = () => playback.jumpTo(this.slider.valueAsNumber);
    this.turnField = element('input', { type: 'number', min: 0, max: turns, 'aria-label': 'Turn' });
    this.turnField.onfocus = () => playback.jumpTo(playback.turn);
    this.turnField.onchange = () => playback.jumpTo(Math.round(this.turnField.valueAsNumber) || 0);
    const marks = incidents.map(({ kind, seat, turn, shownFrom }) => {
      const { mark, words } = INCIDENT_LOOKS[kind];
      const title = `${match.shownNames[seat]} ${words} on turn ${turn}`;
      const made = button(mark, () => playback.jumpTo(shownFrom), { title, 'aria-label': title, tabindex: -1 });
      return withStyle(made, { left: `${(100 * shownFrom) / turns}%`, color: seatColour(seat) });
    });
    this.toggleButtons = toggles.map(({ label, flip }) => button(label, flip));
    const group = (...children: (Node | string)[]): HTMLElement => element('span', { class: 'group' }, ...children);
    this.root = element(
      'div',
      { class: 'controls' },
      element('div', { class: 'timeline' }, element('div', { class: 'marks' }, ...marks), this.slider),
      group(
        button(icon('back'), () => this.step(-1), { 'aria-label': 'A turn back' }),
        this.playButton,
        button(icon('on'), () => this.step(1), { 'aria-label': 'A turn on' }),
      ),
      group(this.turnField, ` of ${turns}`),
      group(
        button('−', () => this.changeSpeed(-1), { 'aria-label': 'Slower' }),
        this.speed,
        button('+', () => this.changeSpeed(1), { 'aria-label': 'Faster' }),
      ),
      group(...this.toggleButtons),
    );
  }

  step(turns: number): void {
    this.playback.jumpTo(this.playback.turn + turns);
  }

  togglePause(): void {
    const { playback, match } = this;
    if (playback.playing) return playback.jumpTo(playback.turn);
    if (playback.turn === match.timeline.turns) playback.jumpTo(match.setup.firstTurn);
    playback.play();
    this.show();
  }

  changeSpeed(notches: number): void {
    this.playback.changeSpeed(notches);
    this.show();
  }

  show(): void {
    const { turn, playing, speed } = this.playback;
    const label = playing ? 'Pause' : 'Play';
    this.slider.value = this.turnField.value = `${turn}`;
    // An icon that is replaced while it is pressed would lose the click.
    if (this.playButton.getAttribute('aria-label') !== label)
      this.playButton.replaceChildren(icon(playing ? 'pause' : 'play'));
    this.playButton.setAttribute('aria-label', label);
    this.speed.textContent = speed === Infinity ? 'fastest' : `${speed}/s`;
    for (const [index, { isOn }] of this.toggles.entries())
      this.toggleButtons[index].setAttribute('aria-pressed', `${isOn()}`);
  }
}
