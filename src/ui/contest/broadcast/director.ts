import type { Match } from '../../../engine/bomber/match.js';
import type { GameResult } from '../../../engine/contest/result.js';
import type { App } from '../../app.js';
import type { Text } from '../../terminal/style.js';
import type { Watched } from '../live/followed-game.js';
import { Screening } from '../live/screening.js';
import type { Programme } from './programme.js';

/** Steps a second. */
const SPEEDS = [2, 4, 8, 15, 30, 60];
const USUAL_SPEED = 8;
/** In steps: the first board is seen before it moves, the last before it is covered, and the result is read. */
const HOLD = { start: 8, end: 8, result: 28 };

export type Scene =
  /** A break, the end, or a wait for the next game. */
  | { readonly kind: 'card'; readonly waitsForKey: boolean }
  | { readonly kind: 'game'; readonly screening: Screening; readonly isRepeat: boolean }
  | { readonly kind: 'result'; readonly screening: Screening; readonly result: GameResult; readonly meaning: Text };

/** A game with a timeout in doubt is played again, so what was followed may not be what counts. */
function counts(match: Match, { turns, seats }: GameResult): boolean {
  const { latest } = match.timeline;
  return (
    match.timeline.turns === turns &&
    seats.every(({ points, fault }, seat) => latest.score[seat] === points && !fault === !match.faults[seat])
  );
}

/** Takes a broadcast from scene to scene, at its own pace: the contest never waits for it. */
export class Director {
  scene: Scene;
  isPaused = false;
  speed: number = USUAL_SPEED;
  private hold = 0;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly app: App,
    private readonly watched: Watched,
    private readonly programme: Programme,
  ) {
    this.scene = { kind: 'card', waitsForKey: programme.hasBreak };
    this.step();
    this.changeSpeed(0);
  }

  close(): void {
    clearInterval(this.timer);
    if (this.scene.kind === 'game') this.scene.screening.source.stop();
    this.programme.close?.();
  }

  changeSpeed(notches: number): void {
    this.speed = SPEEDS[SPEEDS.indexOf(this.speed) + notches] ?? this.speed;
    clearInterval(this.timer);
    this.timer = setInterval(() => {
      try {
        if (!this.isPaused) this.step();
      } catch (error) {
        this.app.report(error);
      }
    }, 1000 / this.speed);
  }

  /** Ends a break. */
  start(): void {
    this.cut({ kind: 'card', waitsForKey: false });
    this.step();
  }

  /** To the end of this game as far as it has been played, or on from its result. */
  skip(): void {
    this.hold = 0;
    if (this.scene.kind === 'game') this.scene.screening.goToLatest();
    this.step();
  }

  skipPart(): void {
    const isTold = this.scene.kind === 'result' && (this.programme.hasBreak || this.programme.isOver);
    if (!isTold) this.programme.skipPart();
    const { scene } = this;
    const isStillPlayed = scene.kind === 'game' && !this.watched.folder.resultOf(scene.screening.source.game);
    if (!isStillPlayed) this.cut({ kind: 'card', waitsForKey: this.programme.hasBreak });
  }

  private cut(scene: Scene, hold: number = 0): void {
    if (this.scene.kind === 'game') this.scene.screening.source.stop();
    [this.scene, this.hold] = [scene, hold];
    if (scene.kind === 'card') this.isPaused = false;
    this.app.redraw();
  }

  private show(game: number, isRepeat: boolean): void {
    this.cut({ kind: 'game', screening: new Screening(this.app, this.watched, game), isRepeat }, HOLD.start);
  }

  private canShow(game: number): boolean {
    const { folder, run } = this.watched;
    return Boolean(folder.resultOf(game) ?? run?.running().some((pairing) => pairing.game === game));
  }

  private step(): void {
    const { scene, programme } = this;
    if (this.hold > 0) this.hold--;
    else if (scene.kind === 'game') this.stepGame(scene.screening, scene.isRepeat);
    else if (scene.kind === 'result' && programme.hasBreak) this.cut({ kind: 'card', waitsForKey: true });
    else if (scene.kind === 'result' || !scene.waitsForKey) {
      const game = programme.isOver ? undefined : programme.next();
      if (game !== undefined && this.canShow(game)) this.show(game, false);
      else if (scene.kind === 'result') this.cut({ kind: 'card', waitsForKey: false });
    }
  }

  private stepGame(screening: Screening, isRepeat: boolean): void {
    const { folder, run } = this.watched;
    const { game, match } = screening.source;
    const result = folder.resultOf(game);
    if (result && match?.finished) screening.source.stop();
    if (screening.advance()) {
      if (screening.isAtEnd) this.hold = HOLD.end;
      this.app.redraw();
    } else if (screening.isAtEnd && result) {
      if (match && !counts(match, result) && !isRepeat) this.show(game, true);
      else this.cut({ kind: 'result', screening, result, meaning: this.programme.tell(result) }, HOLD.result);
    } else if (screening.isAtEnd && !run?.isPlaying) this.cut({ kind: 'card', waitsForKey: false });
  }
}
