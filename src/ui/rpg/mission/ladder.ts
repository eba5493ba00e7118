import type { Session } from '../shell/session.js';
import { openBriefing } from './briefing.js';

/** A win leads straight to the next rung. */
export function openLadder(session: Session): void {
  const { streak, bestStreak } = session.user.progress;
  openBriefing(session, { kind: 'ladder' }, (ending) => ending === 'won' && openLadder(session));
  session.say(`Your streak is ${streak}, and your best is ${bestStreak}. It keeps when you leave between fights.`);
}
