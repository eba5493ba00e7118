import { plural, quoted } from '../../engine/text.js';
import type { Roster } from '../rosters/roster.js';
import type { Grade, Grading } from './grading.js';

const COULD_NOT_PLAY = 'Your bot could not play: ';
const RECORD =
  /^Rank \d+, rating \S+ \(95% interval \S+ to \S+\)\. \d+ games?, \d+ wins?, \d+ lost by a crash or a timeout\.$/;

export function gradeText({ words }: Pick<Roster, 'words'>, grade: number): string {
  return words?.[grade] ?? `${grade}`;
}

/** For the student. */
export function commentOn({ contestant: { standing, failure }, rating, grade, beforePenalty }: Grade): string {
  if (rating === undefined || !standing) return COULD_NOT_PLAY + failure;
  const { rank, interval, games, wins, faults } = standing;
  const record = [plural(games, 'game'), plural(wins, 'win'), `${faults} lost by a crash or a timeout`];
  const penalty = beforePenalty === undefined ? '' : ` Late: ${grade} instead of ${beforePenalty}.`;
  return `Rank ${rank}, rating ${standing.rating} (95% interval ${interval.join(' to ')}). ${record.join(', ')}.${penalty}`;
}

/** Whether a comment is ours by its words alone. The reason for a failure can end in anything, a teacher's words too. */
export function authorOf(comment: string): 'blastdeck' | 'perhaps blastdeck' | 'teacher' {
  return RECORD.test(comment) ? 'blastdeck' : comment.startsWith(COULD_NOT_PLAY) ? 'perhaps blastdeck' : 'teacher';
}

/** For the teacher. */
export function noteOn({ row, contestant, grade, rating, isLate, beforePenalty, team, copies }: Grade): string {
  const more = copies.length > 1 ? ` and ${copies.length - 1} more` : '';
  const notes = [
    team !== undefined && `team ${quoted(team)}`,
    isLate && (beforePenalty === undefined ? 'late' : `late: ${grade} instead of ${beforePenalty}`),
    row.isDraft && 'a draft, not submitted',
    contestant.isHandOut ? 'only the hand-out' : copies.length > 0 && `same files as ${copies[0].name}${more}`,
    rating === undefined && `could not play: ${contestant.failure}`,
  ];
  return notes.filter(Boolean).join('; ');
}

export function intervalText(roster: Roster, { interval, rating }: Grade): string {
  if (rating === undefined) return '';
  return interval.map((end) => (roster.words ? gradeText(roster, end) : end.toFixed(1))).join(' to ');
}

export function describeGrading({ roster, matchedBy, scale }: Grading): string[] {
  const points = scale.map(
    ({ name, rating, grade }) => `${gradeText(roster, grade)} at rating ${rating.toFixed(2)} (${name})`,
  );
  return [
    `${roster.sheet.file} is ${roster.description}, matched by ${matchedBy}.`,
    `Scale: ${points.join(', ') || 'nobody played'}`,
  ];
}

/** Everybody who gets no grade, and why. */
export function listUngraded({ undecided, onlyInRoster, onlyInResults }: Grading): string[] {
  return [
    ...undecided.map(({ name, row }) => `Undecided, so left as it was: ${name} (line ${row.line})`),
    ...onlyInRoster.map(({ name, row }) => `No submission, so left as it was: ${name} (line ${row.line})`),
    ...onlyInResults.map(({ name }) => `Not in the roster, so not graded: ${name}`),
  ];
}
