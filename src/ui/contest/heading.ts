import { Tuning } from '../../engine/contest/formats/tuning.js';
import { formatDuration } from '../../engine/contest/wording.js';
import { listOf, plural } from '../../engine/text.js';
import type { TournamentFolder } from '../../repository/tournaments/folder.js';
import { botNames, playingBots } from '../../repository/tournaments/manifest.js';
import type { Canvas } from '../terminal/canvas.js';
import { inset, type Rect, splitRows } from '../terminal/geometry.js';
import { styled, type Text, Theme } from '../terminal/style.js';
import { drawHeader } from '../widgets/panel.js';
import { bar, separated, wrapAll } from '../widgets/text.js';
import { nameOf } from './name.js';
import type { Run } from './run.js';

export function titleOf(folder: TournamentFolder): Text {
  return [styled('blastdeck', Theme.title), `  ${nameOf(folder)}`];
}

function factsOf({ manifest, format }: TournamentFolder): Text {
  const { seed, shard, sandbox, stall } = manifest.settings;
  return separated([
    format instanceof Tuning ? '' : plural(playingBots(manifest).length, 'bot'),
    format.noun.startsWith(manifest.format.kind) || manifest.format.kind === 'round-robin' ? '' : manifest.format.kind,
    `seed ${seed}`,
    shard ? `shard ${shard.index}/${shard.count}` : '',
    stall === null ? '' : `stall ${stall}`,
    sandbox ? 'sandbox' : '',
  ]);
}

function progressOf({ played, total, format }: TournamentFolder, run: Run | undefined, width: number): Text {
  const seconds = run?.contest.secondsLeft();
  // A format that reads its results may stop early.
  const roughly = format.add ? 'at most' : 'about';
  const timeLeft = seconds === undefined ? 'playing' : `${roughly} ${formatDuration(seconds)} left`;
  const ending = played < total ? styled('unfinished', Theme.warning) : styled('finished', Theme.good);
  return [
    ...bar(total > 0 ? played / total : 1, width),
    ` ${played}/${total} games  `,
    run?.isPlaying ? timeLeft : ending,
  ];
}

function noteCounts({ manifest }: TournamentFolder): Text {
  const [excluded, amendments] = [manifest.leftOut.length, manifest.amendments.length];
  const counts = [excluded > 0 && `${excluded} excluded`, amendments > 0 && plural(amendments, 'amendment')];
  const text = counts.filter(Boolean).join(', ');
  return text && styled(text, Theme.warning);
}

function whoIsPlaying({ manifest }: TournamentFolder, run: Run): Text {
  const names = botNames(manifest);
  const games = run
    .running()
    .map(({ game, bots }): Text => [styled(`game ${game} `, Theme.muted), bots.map((bot) => names[bot]).join(' v ')]);
  return separated([styled('Playing', Theme.good), ...games]);
}

/** Draws what the contest is, how far it has come, who is playing and its verdict. Returns the room below. */
export function drawHeading(canvas: Canvas, area: Rect, folder: TournamentFolder, run: Run | undefined): Rect {
  const verdict = folder.verdictLines();
  const warning = run?.contest.warning();
  const apart = folder.isFinished && folder.format.amend ? folder.unconnected() : [];
  const paragraphs = [
    ...(apart.length > 0
      ? [styled(`No chain of games connects ${listOf(apart)} with the others.`, Theme.warning)]
      : []),
    ...verdict.slice(0, -1),
    ...(folder.isFinished ? verdict.slice(-1).map((line) => styled(line, Theme.strong)) : []),
    ...(warning ? [styled(warning, Theme.warning)] : []),
  ];
  const lines = wrapAll(paragraphs, area.width - 2).slice(0, area.height >> 1);
  const [header, progress, playing, notes, body] = splitRows(area, 1, 1, run?.isPlaying ? 1 : 0, lines.length, 'rest');
  drawHeader(canvas, header, titleOf(folder), factsOf(folder));
  drawHeader(canvas, progress, progressOf(folder, run, Math.floor(area.width / 6)), noteCounts(folder));
  if (run?.isPlaying) canvas.writeLines(inset(playing, 1), [whoIsPlaying(folder, run)]);
  canvas.writeLines(inset(notes, 1), lines);
  return body;
}
