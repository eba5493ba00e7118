import { LogStore } from '../../../engine/bomber/logs/store.js';
import { tieName } from '../../../engine/contest/bracket.js';
import { knockoutOf } from '../../../engine/contest/formats/knockout.js';
import { InputError } from '../../../engine/errors.js';
import type { TournamentFolder } from '../../../repository/tournaments/folder.js';
import { botNames } from '../../../repository/tournaments/manifest.js';
import type { App } from '../../app.js';
import type { Dashboard } from '../../arena/dashboard/dashboard.js';
import { loadReplay, showReplay } from '../../arena/open.js';
import { askChoice } from '../../widgets/dialogs.js';
import { FollowedGame, type Watched } from './followed-game.js';

/** Such as "Game 12", or "Game 12 (Semi-final 1, game 2)". */
export function gameTitle({ format }: TournamentFolder, game: number): string {
  const knockout = knockoutOf(format);
  if (!knockout) return `Game ${game}`;
  const place = knockout.placeOf(game);
  return `Game ${game} (${tieName(knockout.bracket, place)}, game ${place.number})`;
}

/** Opens a game that has ended in the match screen; with `turn`, paused there. */
export function openGame(app: App, folder: TournamentFolder, game: number, turn?: number, seat?: number): void {
  showReplay(app, { ...loadReplay(folder.recordingOf(game)), title: gameTitle(folder, game) }, turn, seat);
}

/** Opens a game at its latest turn, and follows it. One that has ended meanwhile is replayed. */
function openRunningGame(app: App, watched: Watched, game: number): void {
  const { folder } = watched;
  let [logs, dashboard]: [LogStore?, Dashboard?] = [];
  const opening = new Promise<void>((resolve, reject) => {
    const followed: FollowedGame = new FollowedGame(watched, game, (lines) => {
      const { match, problem, isCaughtUp } = followed;
      if (!match) return reject(new InputError(problem ?? `game ${game} has no recording`));
      logs ??= new LogStore(match);
      for (const line of lines) logs.log(line);
      logs.narrate();
      if (!dashboard && isCaughtUp) {
        const showing = { match, logs, followed, file: folder.recordingOf(game), title: gameTitle(folder, game) };
        dashboard = showReplay(app, showing, match.timeline.turns);
        dashboard.playback.play();
        resolve();
      }
      dashboard?.playback.timelineChanged();
      app.redraw();
    });
    followed.done.catch((error) => app.report(error));
    if (followed.running) return;
    openGame(app, folder, game);
    resolve();
  });
  app.waitFor(opening);
}

/** Asks which, if several are being played. */
export function chooseRunningGame(app: App, watched: Watched): void {
  const { folder, run } = watched;
  const names = botNames(folder.manifest);
  const choices = (run?.running() ?? [])
    .filter(({ game }) => folder.format.isRecorded?.(game) !== false)
    .map(({ game, bots }) => ({
      label: `Game ${game}: ${bots.map((bot) => names[bot]).join(' v ')}`,
      run: () => openRunningGame(app, watched, game),
    }));
  if (choices.length === 0) app.notify('Nothing to watch', 'No game is being recorded just now.');
  else if (choices.length === 1) choices[0].run();
  else askChoice(app, 'Being played now', [], choices);
}
