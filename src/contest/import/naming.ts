import { parseItemName } from '../../classroom/downloads/names.js';
import { namesFor, shownNames } from '../../classroom/submissions/names.js';
import { InputError } from '../../engine/errors.js';
import { freeName } from '../../engine/text.js';
import { shownNameOf } from '../../referee/launch/choice/names.js';
import { findSameBot } from '../../repository/tournaments/identity.js';
import type { Roster, StoredWork } from '../../repository/tournaments/manifest.js';
import type { Arrival } from './arrivals.js';
import { fingerprintOf } from './newest.js';

type Attempt = Omit<Arrival, 'name' | 'isSubmission'>;

/** A student who is called `greedy` must not replace the reference bot, nor the other way round. */
function mayReplace({ givenName, work }: Attempt, { origin }: StoredWork): boolean {
  const isBundled = !(work instanceof InputError) && work.found.kind === 'bundled';
  return givenName !== undefined || isBundled === (origin.kind === 'bundled');
}

/** One who is known keeps the stored name, whichever namesakes come with it this time. A newcomer gets a free one. */
export function namesAmong({ bots, leftOut }: Roster, attempts: readonly Attempt[]): string[] {
  const ownNames = attempts.map(({ work }) => (work instanceof InputError ? undefined : shownNameOf(work.found)));
  const shown = shownNames(attempts, ownNames);
  const otherNames = attempts.map((attempt, at) => {
    const names = attempt.student || attempt.givenName !== undefined ? [] : namesFor(attempt, ownNames[at]);
    return names.length === 1 ? [`${names[0]}-2`] : names;
  });
  // A download that was once taken for a plain class has the site's ids in its bots' names.
  const withStudent = (one: StoredWork): StoredWork => ({
    ...one,
    student: one.student ?? parseItemName(one.name)?.student ?? null,
  });
  const unmatched = new Map([...bots, ...leftOut].map((one) => [one.name.normalize(), withStudent(one)]));
  const taken = new Set(unmatched.keys());
  const studentNames = new Set([...unmatched.values()].map(({ student }) => student?.name.normalize()));

  const names: (string | undefined)[] = [];
  const match = (find: (attempt: Attempt, at: number) => (StoredWork | undefined)[]): void => {
    for (const [at, attempt] of attempts.entries()) {
      const known = names[at] === undefined && find(attempt, at).find((one) => one && mayReplace(attempt, one));
      if (known && unmatched.delete(known.name.normalize())) names[at] = known.name;
    }
  };
  const called = (some: readonly string[]): StoredWork[] => some.flatMap((name) => unmatched.get(name) ?? []);
  const isOnlyFor = (name: string, at: number): boolean =>
    otherNames.every((others, other) => other === at || names[other] !== undefined || !others.includes(name));
  match((attempt, at) =>
    called(attempt.student ? [] : [shown[at], ...otherNames[at]]).filter(
      ({ fingerprint }) => fingerprint === fingerprintOf(attempt),
    ),
  );
  match(({ student }, at) => [findSameBot([...unmatched.values()], { name: shown[at], student })]);
  match((_, at) => called(otherNames[at]).filter(({ name }) => isOnlyFor(name.normalize(), at)));

  return attempts.map(({ student }, at) => {
    const [known, name] = [names[at], shown[at]];
    if (known !== undefined) return known;
    const isShared = student && (taken.has(name) || studentNames.has(student.name.normalize()));
    const wanted = isShared && !name.endsWith(`(${student.id})`) ? `${name} (${student.id})` : name;
    const free =
      [wanted, ...otherNames[at]].find((one) => !taken.has(one)) ?? freeName(wanted, (one) => taken.has(one));
    taken.add(free);
    return free;
  });
}
