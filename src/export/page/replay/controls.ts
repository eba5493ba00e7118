import type { Incident } from '../../../engine/bomber/display/incidents.js';
import type { LogView } from '../../../engine/bomber/logs/view.js';
import { button, type Child, element, svg } from '../dom.js';
import type { ReplayContext } from './context.js';
import { Marks } from './marks.js';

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

/** The timeline, and buttons for what the keys do. */
export class Controls {
  readonly root: HTMLElement;
  readonly turnField: HTMLInputElement;
  private readonly marks: Marks;
  private readonly slider: HTMLInputElement;
  private readonly botMenu: HTMLSelectElement;
  private readonly playButton = button(icon('play'), () => this.context.playback.togglePause(), { class: 'primary' });
  private readonly speed = element('span', { class: 'speed' });

  constructor(
    private readonly context: ReplayContext,
    pick: (incident: Incident) => void,
    switches: readonly Child[],
  ) {
    const { match, playback, view, changed } = context;
    const { turns } = match.timeline;
    this.marks = new Marks(context.match, pick);
    this.slider = element('input', { type: 'range', min: 0, max: turns, 'aria-label': 'Timeline' });
    this.slider.oninput = () => playback.jumpTo(this.slider.valueAsNumber);
    this.turnField = element('input', { type: 'number', min: 0, max: turns, 'aria-label': 'Turn' });
    this.turnField.onfocus = () => playback.jumpTo(playback.turn);
    this.turnField.onchange = () => playback.jumpTo(Math.round(this.turnField.valueAsNumber) || 0);
    this.botMenu = element(
      'select',
      { 'aria-label': 'Whose log and drawing' },
      element('option', { value: '' }, 'All bots'),
      ...match.shownNames.map((name, seat) => element('option', { value: seat }, `${seat} ${name}`)),
    );
    this.botMenu.onchange = () => {
      view.seat = this.botMenu.value === '' ? undefined : Number(this.botMenu.value);
      changed();
    };
    const group = (...children: Child[]): HTMLElement => element('span', { class: 'group' }, ...children);
    this.root = element(
      'div',
      { class: 'controls' },
      element('div', { class: 'timeline' }, this.marks.root, this.slider),
      group(
        button(icon('back'), () => this.step(-1), { 'aria-label': 'A turn back' }),
        this.playButton,
        button(icon('on'), () => this.step(1), { 'aria-label': 'A turn on' }),
      ),
      this.botMenu,
      group(this.turnField, ` of ${turns}`),
      group(
        button('−', () => this.changeSpeed(-1), { 'aria-label': 'Slower' }),
        this.speed,
        button('+', () => this.changeSpeed(1), { 'aria-label': 'Faster' }),
      ),
      group(...switches),
    );
  }

  step(turns: number): void {
    const { playback } = this.context;
    playback.jumpTo(playback.turn + turns);
  }

  changeSpeed(notches: number): void {
    this.context.playback.changeSpeed(notches);
    this.context.changed();
  }

  show(log: LogView): void {
    this.marks.show(this.context.view.seat, log);
    const { turn, playing, speed } = this.context.playback;
    const [label, seat] = [playing ? 'Pause' : 'Play', `${this.context.view.seat ?? ''}`];
    this.slider.value = this.turnField.value = `${turn}`;
    // Setting it would disturb a menu that is open.
    if (this.botMenu.value !== seat) this.botMenu.value = seat;
    // An icon that is replaced while it is pressed would lose the click.
    if (this.playButton.getAttribute('aria-label') !== label)
      this.playButton.replaceChildren(icon(playing ? 'pause' : 'play'));
    this.playButton.setAttribute('aria-label', label);
    this.speed.textContent = speed === Infinity ? 'fastest' : `${speed}/s`;
  }
}
