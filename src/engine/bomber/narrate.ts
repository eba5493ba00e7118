import { plural } from '../text.js';
import { type GameEvent, Points } from './events.js';
import { type Death, deathOf, ESCAPE_LOOKBACK, type FatalBomb, lastEscape } from './explain.js';
import type { Match } from './match.js';
import { formatMove } from './move.js';
import { seatsIn } from './state.js';

function whose(match: Match, victim: number, bomb: FatalBomb): string {
  return bomb.owners.map((owner) => (owner === victim ? 'its own' : `${match.shownNames[owner]}'s`)).join(' and ');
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
  return [offline, death && summarise(match, death)].filter(Boolean).join('; ') || undefined;
}

/** Whose bomb it was, when it was dropped, and the last chance to escape it: a sentence each. */
export function explainDeath(match: Match, death: Death): string[] {
  const { seat, x, y, bombs } = death;
  const chance = lastEscape(match.timeline, death);
  const played = chance && formatMove(match.timeline.moves[chance.turn][seat]);
  return [
    `${summarise(match, death)}, at (${x},${y})`,
    ...bombs.map((bomb) => {
      const chained = bomb.chained ? ', and set off early by a chain' : '';
      return `${whose(match, seat, bomb)} bomb was dropped at (${bomb.x},${bomb.y}) on turn ${bomb.droppedOn}${chained}`;
    }),
    chance
      ? `last escape: ${formatMove(chance.move)} on turn ${chance.turn} (it played ${played})`
      : `no escape in its last ${plural(Math.min(ESCAPE_LOOKBACK, death.turn), 'turn')}`,
  ];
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
