import type { Match } from '../../../engine/bomber/match.js';
import { InputError } from '../../../engine/errors.js';
import { RECORDED } from '../../../referee/launch/bot.js';
import { DEFAULT_LIMITS, type MatchPlan } from '../../../referee/plan.js';
import { freshSeed } from '../../../referee/seed.js';
import type { App } from '../../app.js';
import { pickBot } from '../../setup/bot-picker.js';
import { splitRows } from '../../terminal/geometry.js';
import { styled, type Text, Theme } from '../../terminal/style.js';
import type { View } from '../../view.js';
import { List } from '../../widgets/list.js';
import { drawBox } from '../../widgets/panel.js';
import { fit, wrap } from '../../widgets/text.js';
import { inSeatColour, seatBadge } from '../seats.js';

const ABOUT = `A recording runs no bots. Choose one for a seat, or leave it "${RECORDED}" to repeat the moves that it played.`;

function requirePlayable(match: Match, turn: number): void {
  if (match.finished && turn === match.timeline.turns)
    throw new InputError('The match is over on this turn. Go back to an earlier one, and play on from there.');
}

/** `plan` again, from a turn of the `match` that it led to. */
export function planFrom(plan: MatchPlan, match: Match, turn: number): MatchPlan {
  requirePlayable(match, turn);
  const recording = typeof plan.start === 'string' ? undefined : (plan.start.recording ?? plan.start.match);
  return { ...plan, start: { match, turn, recording } };
}

/** Asks who takes each seat of a replay. `bots` holds the answers, for the next time too. The dialog stays until `start` closes it. */
export function askToPlayOn(
  app: App,
  match: Match,
  turn: number,
  bots: string[],
  start: (plan: MatchPlan, dialog: View) => void,
): void {
  requirePlayable(match, turn);
  const { seed, turnLimit, stall } = match.setup;
  let history = true;
  const begin = (): void => {
    const settings = { ...DEFAULT_LIMITS, seed: seed ?? freshSeed(), turnLimit, stall, history };
    start({ ...settings, start: { match, turn }, bots: [...bots] }, dialog);
  };
  const toggleHistory = (): void => {
    history = !history;
  };
  const choose = (seat: number): void => {
    const take = (spec: string): void => {
      bots[seat] = spec;
      list.select((row) => row === 'start');
    };
    pickBot(app, `In place of ${match.shownNames[seat]}`, take, { human: true, recorded: true });
  };
  const rowOf = (row: number | 'start'): Text =>
    row === 'start'
      ? [styled('Play on', Theme.strong), history ? ', after sending the bots the earlier turns' : ', with no history']
      : [seatBadge(row, ` ${row} `), ' ', ...fit(inSeatColour(row, match.shownNames[row]), 20), ` ${bots[row]}`];
  const list = new List<number | 'start'>([...bots.keys(), 'start'], { row: rowOf });
  const dialog: View = {
    isOverlay: true,
    draw(canvas, area): void {
      const inside = drawBox(canvas, area, { title: `Play on from turn ${turn}`, width: 64, height: bots.length + 4 });
      const [about, rows] = splitRows(inside, 3, 'rest');
      canvas.writeLines(about, wrap(ABOUT, about.width));
      list.draw(canvas, rows);
    },
    bindings(): ReturnType<View['bindings']> {
      const row = list.selected;
      return list.bindings([
        typeof row === 'number'
          ? { keys: ['enter'], hint: 'change', run: () => choose(row) }
          : { keys: ['enter'], hint: 'confirm', run: begin },
        { keys: ['s', 'p'], hint: 'start', run: begin },
        {
          keys: ['H'],
          hint: 'history',
          help: 'send the bots the earlier turns, or start them cold',
          run: toggleHistory,
        },
        { keys: ['escape'], hint: 'cancel', run: () => app.pop(dialog) },
      ]);
    },
  };
  app.push(dialog);
}
