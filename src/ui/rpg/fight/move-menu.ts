import type { Move } from '../../../engine/rpg/actions.js';
import type { Joined } from '../../../engine/rpg/fight.js';
import type { Canvas } from '../../terminal/canvas.js';
import type { Rect } from '../../terminal/geometry.js';
import { styled, Theme } from '../../terminal/style.js';
import type { Binding } from '../../view.js';
import { List } from '../../widgets/list.js';
import { drawPanel } from '../../widgets/panel.js';
import { fit } from '../../widgets/text.js';
import type { Session } from '../session.js';
import { type Choice, choicesOf, switchesOf } from './choices.js';

/** The player's moves, or the team when a monster is to be sent in. */
export class MoveMenu {
  private readonly list = new List<Choice>([], {
    row: ({ label, detail }) => [...fit(label, 17), ' ', styled(detail, Theme.muted)],
    isDimmed: (choice) => this.refusals.get(choice) !== undefined,
  });
  private refusals = new Map<Choice, string | undefined>();
  private showsTeam = false;
  private wantsSwitch = false;

  constructor(
    private readonly session: Session,
    private readonly fight: Joined,
    private readonly make: (move: Move) => void,
  ) {
    this.refresh();
  }

  /** Catches up with the fight. Not called while events play, so as not to give away how they end. */
  refresh(): void {
    const { session, fight } = this;
    const showsTeam = this.wantsSwitch || fight.player.hp === 0;
    const choices = showsTeam ? switchesOf(fight) : choicesOf(fight, session.user);
    this.refusals = new Map(choices.map((choice) => [choice, choice.move && session.whyNot(choice.move)]));
    this.list.setItems(choices);
    if (showsTeam !== this.showsTeam) this.list.select((choice) => !this.refusals.get(choice));
    this.showsTeam = showsTeam;
  }

  bindings(): Binding[] {
    const shortcuts = [...this.refusals.keys()].map(
      (choice): Binding => ({
        keys: [choice.key],
        hint: choice.hint,
        help: choice.label,
        run: () => this.take(choice),
      }),
    );
    const back: Binding = this.wantsSwitch
      ? { keys: ['escape'], hint: 'back', run: () => this.showTeam(false) }
      : { keys: ['escape'], help: 'move to Flee', run: () => this.list.select(({ move }) => move?.type === 'flee') };
    const confirm = (): void => this.take(this.list.selected as Choice);
    return this.list.bindings([
      { keys: ['enter'], hint: this.showsTeam ? 'send' : 'confirm', run: confirm },
      back,
      ...shortcuts,
    ]);
  }

  draw(canvas: Canvas, area: Rect): void {
    const reason = this.refusals.get(this.list.selected as Choice);
    const look = {
      title: this.showsTeam ? 'Who goes in?' : 'Your move',
      note: reason && styled(reason, Theme.warning),
    };
    this.list.draw(canvas, drawPanel(canvas, area, { ...look, focused: true }));
  }

  private showTeam(wanted: boolean): void {
    this.wantsSwitch = wanted;
    this.refresh();
  }

  private take(choice: Choice): void {
    const reason = this.refusals.get(choice);
    if (reason) this.session.complain(reason);
    else if (!choice.move) this.showTeam(true);
    else {
      this.wantsSwitch = false;
      this.make(choice.move);
      if (choice.move.type === 'potion') this.list.select(({ move }) => move?.type === 'attack');
    }
  }
}
