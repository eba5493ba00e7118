import type { FightAction } from '../../../engine/rpg/actions.js';
import { playWell } from '../../../engine/rpg/fight/look-ahead.js';
import { isSameMove } from '../../../engine/rpg/fight/play.js';
import type { Joined } from '../../../engine/rpg/state.js';
import type { Canvas } from '../../terminal/canvas.js';
import type { Rect } from '../../terminal/geometry.js';
import type { Text } from '../../terminal/style.js';
import { spansOf, styled, Theme } from '../../terminal/style.js';
import type { Binding } from '../../view.js';
import { List } from '../../widgets/list.js';
import { drawPanel } from '../../widgets/panel.js';
import { fit, separated } from '../../widgets/text.js';
import { confirm } from '../shell/questions.js';
import type { Session } from '../shell/session.js';
import type { MoveChoice } from './choices.js';
import { choicesOf } from './choices.js';

/** The player's moves, or the team when a monster is to be sent in. */
export class MoveMenu {
  private readonly list = new List<MoveChoice>([], {
    row: ({ key, label, detail }) =>
      separated([styled(key, Theme.title), fit(label, this.fight.mission ? 12 : 17), detail], ' '),
    isDimmed: (choice) => this.refusals.get(choice) !== undefined,
  });
  private refusals = new Map<MoveChoice, string | undefined>();
  private needsReplacement = false;

  constructor(
    private readonly session: Session,
    private readonly fight: Joined,
    private readonly make: (action: FightAction) => void,
  ) {}

  /** Whether the fight can be played out now. */
  get isDecided(): boolean {
    return [...this.refusals].some(([{ action }, refusal]) => action.type === 'play-out' && !refusal);
  }

  /** Catches up with the fight. Not called while events play, so as not to give away how they end. */
  refresh(): void {
    const { session, fight } = this;
    const choices = choicesOf(fight, session.user);
    this.refusals = new Map(choices.map((choice) => [choice, session.whyNot(choice.action)]));
    this.list.setItems(choices);
    this.needsReplacement = fight.player.hp === 0;
    if (this.needsReplacement) this.list.select(() => true);
  }

  bindings(): Binding[] {
    const shortcuts = [...this.refusals.keys()].map(
      (choice): Binding => ({ keys: [choice.key], hint: choice.hint, help: choice.help, run: () => this.take(choice) }),
    );
    const takeChosen = (): void => this.take(this.list.selected as MoveChoice);
    const toFlee = (): void => this.list.select(({ action }) => action.type === 'flee');
    const hint = this.needsReplacement ? 'send' : this.fight.mission ? undefined : 'confirm';
    return this.list.bindings([
      { keys: ['enter'], hint, help: 'make the chosen move', run: takeChosen },
      { keys: ['escape'], help: 'move to Flee', run: toFlee },
      ...shortcuts,
    ]);
  }

  /** Moves the cursor to what good play would do, and names it. */
  suggest(): Text {
    const best = playWell(this.fight);
    this.list.select(({ action }) => isSameMove(action, best));
    const { label, key } = this.list.selected as MoveChoice;
    return ['I would choose ', ...spansOf(label), `: ${key}.`];
  }

  draw(canvas: Canvas, area: Rect): void {
    const choice = this.list.selected;
    const reason = choice && this.refusals.get(choice);
    const effect = choice && this.fight.mission && styled(choice.help, Theme.muted);
    const look = {
      title: this.needsReplacement
        ? 'Who goes in?'
        : `Your move${this.refusals.size > area.height - 2 ? ' (more below)' : ''}`,
      note: reason ? styled(reason, Theme.warning) : effect,
    };
    this.list.draw(canvas, drawPanel(canvas, area, { ...look, focused: true }));
  }

  private take(choice: MoveChoice): void {
    const reason = this.refusals.get(choice);
    if (reason) return this.session.complain(reason);
    if (choice.action.type === 'flee' && this.fight.mission?.target.kind === 'expedition') {
      return confirm(this.session.app, 'Flee', ['Leaving a fight loses the run.'], () => this.make(choice.action));
    }
    this.make(choice.action);
    // So that Enter does not repeat what cannot be repeated, or what the next intent no longer calls for.
    if (choice.action.type !== 'throw') this.list.select(() => true);
  }
}
