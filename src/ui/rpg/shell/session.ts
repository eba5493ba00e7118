import { JobError } from '../../../engine/errors.js';
import type { Random } from '../../../engine/random.js';
import { type Action, act, refusalOf } from '../../../engine/rpg/actions.js';
import type { RpgCommand } from '../../../engine/rpg/commands.js';
import { runUnderWay } from '../../../engine/rpg/expedition/run.js';
import type { Step } from '../../../engine/rpg/mission/steps.js';
import { type Game, newGame, type RpgEvent } from '../../../engine/rpg/state.js';
import type { Run, User } from '../../../engine/rpg/world.js';
import { OriginWatch } from '../../../repository/saves/origin-watch.js';
import { discardRecovery, type Recovery, writeRecovery } from '../../../repository/saves/recovery.js';
import type { Save } from '../../../repository/saves/save.js';
import { writeRuns } from '../../../repository/saves/save.js';
import type { App } from '../../app.js';
import { type Span, styled, Theme } from '../../terminal/style.js';

/** What screens may ask of the menu that they were opened from, without importing it. */
export interface Navigation {
  run(command: RpgCommand): void;
  /** Closes every screen above the main menu. */
  toMenu(): void;
  /** Closes the main menu too. */
  leave(): void;
}

/** One sitting at the game: the world in play, where it came from, and whether it has changed since. */
export class Session {
  game: Game;
  /** The answer to the last key, shown above the footer. */
  message: Span | undefined;
  /** Whether the save's folder no longer held this world, when it was last looked at. */
  isReplacedOnDisk = false;
  fightsEnded = 0;
  /** For each agent and fight, the advice that the agent has begun to follow. */
  readonly plans: Map<string, Step> = new Map();
  private readonly watch = new OriginWatch();
  private savedRevision = 0;
  /** The users that the save's folder holds, and their runs that are under way there. */
  private onDisk: { users: readonly User[]; runs: readonly (Run | undefined)[] } = { users: [], runs: [] };
  /** The recovery copy that this world was taken from, until it is saved. */
  private recovery: Recovery | undefined;

  constructor(
    readonly app: App,
    readonly navigation: Navigation,
    public save: Save,
    random: Random,
  ) {
    this.game = newGame(save.world, random);
    this.noteOnDisk();
  }

  /** For screens that only an agent or an admin can open. */
  get user(): User {
    return this.game.user as User;
  }

  get isUnsaved(): boolean {
    return this.game.revision !== this.savedRevision || this.recovery !== undefined || this.isReplacedOnDisk;
  }

  /** Looks whether another game or program has changed the save's folder, and then tells `isUnsaved`. */
  checkUnsaved(): boolean {
    const wasReplaced = this.isReplacedOnDisk;
    this.isReplacedOnDisk = this.watch.check(this.save);
    if (this.isReplacedOnDisk !== wasReplaced) this.app.redraw();
    return this.isUnsaved;
  }

  /** A new game in which nothing has happened yet. */
  get isUntouched(): boolean {
    return !this.save.origin && !this.isUnsaved;
  }

  say(text: string): void {
    this.message = styled(text, Theme.good);
  }

  complain(text: string): void {
    this.message = styled(text, Theme.bad);
  }

  whyNot(action: Action): string | undefined {
    return refusalOf(this.game, action)?.reason;
  }

  /** Takes the action, or shows why not. */
  perform(action: Action): RpgEvent[] | undefined {
    const run = this.game.user && runUnderWay(this.game.user);
    const state = run?.state;
    const outcome = act(this.game, action);
    if (!outcome.ok) return void this.complain(outcome.reason);
    if (outcome.events.some(({ type }) => type === 'ended')) this.fightsEnded++;
    if (run?.state !== state && this.onDisk.runs.includes(run)) this.keepRuns();
    return outcome.events;
  }

  switchTo(save: Save, recovery?: Recovery): void {
    this.save = save;
    this.game = newGame(save.world, this.game.random);
    this.savedRevision = 0;
    this.isReplacedOnDisk = false;
    this.recovery = recovery;
    this.noteOnDisk();
  }

  markSaved(): void {
    this.savedRevision = this.game.revision;
    this.isReplacedOnDisk = false;
    if (this.recovery) discardRecovery(this.recovery);
    this.recovery = undefined;
    this.noteOnDisk();
  }

  /** Leaves a recovery copy of unsaved progress, in place of the one it came from. */
  rescue(): void {
    // A recovery copy that was not played on still holds everything.
    if (!this.checkUnsaved() || (this.recovery && this.game.revision === this.savedRevision)) return;
    writeRecovery(this.save, this.game.user?.username);
    this.markSaved();
  }

  private noteOnDisk(): void {
    const users = this.recovery ? [] : [...this.save.world.users];
    this.onDisk = { users, runs: users.map(runUnderWay) };
  }

  /** A saved run follows every step, or else quitting without saving would take back a fight that is going badly. */
  private keepRuns(): void {
    try {
      writeRuns(this.save, this.onDisk.users);
    } catch (error) {
      if (!(error instanceof JobError)) throw error;
      this.complain(error.message);
    }
  }
}
