import { plural } from '../text.js';
import { type GameEvent, Points } from './events.js';
import { type Death, deathOf, type FatalBomb, leadOf, winningLead } from './explain.js';
import { ESCAPE_LOOKBACK, lastEscape } from './hindsight/last-escape.js';
import { turningPointOf } from './hindsight/turning-point.js';
import type { Match } from './match.js';
import { formatMove, Move } from './move.js';
import { seatsIn } from './state.js';

function whose(match: Match, victim: number, bomb: FatalBomb): string {
  return bomb.owners.map((owner) => (owner === victim ? 'its own' : `${match.shownNames[owner]}'s`)).join(' and ');
}

export function describeWinningDeath(lead: number): string {
  return `ended the match ${lead} ahead`;
}

function summarise(match: Match, { seat, turn, walkedIn, bombs }: Death): string {
  const owners = [...new Set(bombs.map((bomb) => whose(match, seat, bomb)))].join(' and ');
  return `${walkedIn ? 'walked into the flare of' : 'killed by'} ${owners} ${bombs.length > 1 ? 'bombs' : 'bomb'} on turn ${turn}`;
}

/** How a seat went out, in a line; nothing for one that is still in. */
export function howItWentOut(match: Match, seat: number): string | undefined {
  const fault = match.faults[seat];
  const death = deathOf(match.timeline, seat);
  const offline = fault && `went offline on turn ${fault.turn}: ${fault.detail.split('\n')[0]}`;
  const lead = death && winningLead(match, death);
  return (
    [offline, lead && describeWinningDeath(lead), death && summarise(match, death)].filter(Boolean).join('; ') ||
    undefined
  );
}

/** Whose bomb it was, when it was dropped, and the last chance to escape it: a sentence each. */
export function explainDeath(match: Match, death: Death): string[] {
  const { seat, x, y, bombs } = death;
  const how = `${summarise(match, death)}, at (${x},${y})`;
  const lead = winningLead(match, death);
  if (lead) return [describeWinningDeath(lead), how];
  const chance = lastEscape(match, death);
  const played = chance && formatMove(match.timeline.moves[chance.turn][seat]);
  return [
    how,
    ...bombs.map((bomb) => {
      const chained = bomb.chained ? ', and set off early by a chain' : '';
      return `${whose(match, seat, bomb)} bomb was dropped at (${bomb.x},${bomb.y}) on turn ${bomb.droppedOn}${chained}`;
    }),
    chance
      ? `last escape: ${formatMove(chance.move)} on turn ${chance.turn} (it played ${played})`
      : `no escape in its last ${plural(Math.min(ESCAPE_LOOKBACK, death.turn), 'turn')}`,
  ];
}

/** For a seat that lost: where it could have won, and what that would have gained. */
export function explainLoss(match: Match, seat: number): string[] {
  const point = turningPointOf(match, seat);
  const behind = -leadOf(match, seat, match.timeline.latest);
  if (!point) return [`ended ${behind} behind; the search found no turning point`];
  const { turn, moves, points, lead } = point;
  const played = formatMove(match.timeline.moves[turn][seat]);
  const gain = points - match.timeline.latest.score[seat];
  return [
    `turning point: ${formatMove(moves[0])} on turn ${turn} (it played ${played})`,
    `that line ends ${lead} ahead, not ${behind} behind${gain > 0 ? `, with ${gain} more points` : ''}`,
    `its moves: ${formatLine(moves)}`,
    'this is hindsight: the others repeat their moves, and do not react',
  ];
}

/** Such as "DROP BOMB, MOVE UP ×2". The stays at its end need no telling. */
function formatLine(moves: readonly Move[]): string {
  const told = moves.slice(0, Math.max(1, moves.findLastIndex((move) => move !== Move.Stay) + 1));
  const starts = [...told.keys()].filter((at) => told[at] !== told[at - 1]);
  const runs = starts.map((at, run) => {
    const count = (starts[run + 1] ?? told.length) - at;
    return `${formatMove(told[at])}${count > 1 ? ` ×${count}` : ''}`;
  });
  return [...runs, ...(told.length < moves.length ? ['then STAY'] : [])].join(', ');
}

/** What an event means for each seat that it concerns. Explosions and drops show well enough on the board. */
export function narrate(match: Match, event: GameEvent): { seat: number; text: string }[] {
  switch (event.type) {
    case 'pickup':
      return [{ seat: event.seat, text: `took ${event.powerUp} (+${Points.PowerUp})` }];
    case 'wall':
      return seatsIn(event.owners).map((seat) => ({ seat, text: `broke a wall (+${Points.Wall})` }));
    case 'death': {
      const death = deathOf(match.timeline, event.seat);
      const kill = `killed ${match.shownNames[event.seat]} (+${Points.Kill})`;
      return [
        ...seatsIn(event.killers).map((seat) => ({ seat, text: kill })),
        ...(death ? explainDeath(match, death) : []).map((text) => ({ seat: event.seat, text })),
      ];
    }
    default:
      return [];
  }
}
