import { Choices } from '../../classroom/submissions/choices.js';
import { findBots, mayBeClass } from '../../classroom/submissions/find.js';
import { InputError } from '../../engine/errors.js';
import { isBundledBot } from '../../referee/launch/sources/bundled.js';
import { bundledSource } from '../../referee/launch/sources/source.js';
import { type ContestSettings, currentBots, type StoredWork } from '../../repository/tournaments/manifest.js';
import type { StoredManifest } from '../../repository/tournaments/open.js';
import { type ContestPlan, sandboxFor } from '../plan.js';
import { EMPTY_ROSTER, RosterDraft } from '../roster.js';
import { storedWork } from '../stored.js';
import { type Arrival, workOf } from './arrivals.js';
import { convert, recognise } from './convert.js';
import { handOutOf, type Import, type ImportObserver, importAll, receive, strangersIn } from './import.js';
import { fingerprintOf, isOutdated } from './newest.js';

/** A contest's bots once a run has brought in what it was given. */
export interface Entry {
  readonly draft: RosterDraft;
  /** In the order given. */
  readonly imports: readonly Import[];
  /** The names that the arguments stand for. */
  readonly given: readonly string[];
  /** The bots that changed for a reason other than the user's, which needs no `--amend`. */
  readonly renewed: readonly string[];
  readonly notes: string[];
}

export function byName(one: { name: string }, other: { name: string }): number {
  return one.name < other.name ? -1 : 1;
}

function arrivalOf({ name, student, alias }: StoredWork, work: Arrival['work'], isNamed?: boolean): Arrival {
  return {
    name,
    spec: name,
    isInClass: false,
    student: student ?? undefined,
    isSubmission: alias !== null,
    givenName: isNamed ? name : undefined,
    work,
  };
}

/** Stored submissions come in again, from their snapshots, when there is something new to say about their program. */
async function reopened(draft: RosterDraft, out: string, hasNews: (bot: StoredWork) => boolean): Promise<Arrival[]> {
  const arrivals: Arrival[] = [];
  for (const bot of [...currentBots(draft), ...draft.leftOut].filter(
    (one) => one.origin.kind === 'snapshot' && hasNews(one),
  )) {
    const work = (bot.origin.kind === 'snapshot' && draft.works.get(bot.origin.folder)) || (await storedWork(bot, out));
    if (work instanceof InputError || !work.gathered) continue;
    const source = { ...work.gathered.source, snapshot: undefined };
    arrivals.push(
      arrivalOf(
        bot,
        {
          ...work,
          gathered: { ...work.gathered, source, entry: work.found.kind === 'file' ? work.gathered.entry : undefined },
        },
        'isNamed' in bot && bot.isNamed === true,
      ),
    );
  }
  return arrivals;
}

/** Imports the plan's bots into the roster of the contest in `out`. Nothing is written there yet. */
export async function enter(
  plan: ContestPlan,
  out: string,
  settings: ContestSettings,
  before: StoredManifest | undefined,
  observer: ImportObserver,
): Promise<Entry> {
  const draft = new RosterDraft(before?.manifest ?? EMPTY_ROSTER, out, plan.keepVersions);
  const sandbox = sandboxFor(plan, settings);
  const choices = plan.choices === undefined ? undefined : new Choices(plan.choices);
  const converted = before ? await convert(before, draft, out) : [];
  const namesOf = (some: readonly StoredWork[]): Set<string> => new Set(some.map(({ name }) => name.normalize()));
  const stored = [...draft.bots, ...draft.leftOut];
  const known = before && { bots: namesOf(stored), submissions: namesOf(stored.filter(({ alias }) => alias !== null)) };
  // A tournament needs two bots, so its only argument is a class.
  const isClass = plan.class || (!before && plan.bots.length === 1 && mayBeClass(plan.bots[0]));
  const found = plan.format?.isOpenToAll
    ? await findBots(plan.bots, { isClass, known, out, entry: plan.entry })
    : { bots: plan.bots.map((spec) => ({ spec, isInClass: false })), skipped: [] };
  const received = await receive(found.bots, draft, { ...observer, sandbox });
  const recognised = new Set<StoredWork & { replaced?: boolean }>(
    [...converted, ...recognise(received.arrivals, draft, out)].map((bot) => draft.bots[bot]),
  );
  const outdated = received.arrivals.filter((arrival) => isOutdated(arrival, draft));
  const arrivals = received.arrivals.filter((arrival) => !outdated.includes(arrival));
  for (const loser of received.superseded) draft.supersede(loser);
  if (plan.bots.length > 0) {
    const reason = 'it is an earlier version; to bring that back, name it alone';
    draft.passedOver = [
      ...found.skipped,
      ...received.passedOver,
      ...outdated.map(({ label, spec }) => ({ path: label ?? spec, reason })),
    ];
  }

  const isAbsent = ({ name }: StoredWork): boolean => !arrivals.some((arrival) => arrival.name === name);
  const isEntryNew = settings.entry !== (before?.manifest.settings.entry ?? null);
  const hasNewRules = isEntryNew || plan.handOut !== undefined;
  const hasNewChoice = ({ name, entry }: StoredWork): boolean => ![undefined, entry].includes(choices?.entryOf(name));
  const hasNews = (bot: StoredWork): boolean =>
    recognised.has(bot) ||
    hasNewChoice(bot) ||
    (bot.alias !== null && hasNewRules) ||
    ('candidates' in bot && (isEntryNew || choices !== undefined || observer.ask !== undefined) && Boolean(plan.amend));
  const lacking = [...currentBots(draft), ...draft.leftOut].filter(
    (bot) => bot.origin.kind === 'none' && isAbsent(bot) && (hasNewChoice(bot) || (choices && 'candidates' in bot)),
  );
  const renewedBundled = currentBots(draft).flatMap((bot) => {
    const work =
      bot.origin.kind === 'bundled' &&
      isBundledBot(bot.origin.name) &&
      workOf(bundledSource(bot.origin.name, bot.env), undefined);
    return work && work.fingerprint !== bot.fingerprint ? arrivalOf(bot, work, bot.isNamed) : [];
  });
  const all = [
    ...arrivals,
    ...(await reopened(draft, out, (bot) => isAbsent(bot) && hasNews(bot))),
    ...renewedBundled.filter(({ name }) => !arrivals.some((arrival) => arrival.name === name)),
  ];
  const handOutHashes = await handOutOf(all, draft, plan.handOut);
  const redecided = new Set([...recognised].filter(({ replaced }) => !replaced).map(({ name }) => name));
  const imports = await importAll(all, draft, {
    ...observer,
    sandbox,
    choices,
    handOutHashes,
    entry: settings.entry ?? undefined,
    isSettled: ({ name }) => !redecided.has(name) && !hasNewRules,
  });
  const wasSame = (one: Import): boolean =>
    [...recognised].some(({ name, fingerprint }) => name === one.name && fingerprint === fingerprintOf(one));
  draft.handOut = handOutHashes;
  // So that the order of the arguments does not matter.
  draft.take(plan.format?.isOpenToAll && !before ? imports.toSorted(byName) : imports);
  const hasChanged = ({ name }: { name: string }): boolean =>
    [...draft.changes.changed, ...draft.changes.leftOut].includes(name);
  const [newRules, newRelease] = [imports.filter(wasSame).filter(hasChanged), renewedBundled];
  const notes = [
    ...newRelease.map(({ name }) => `This release has a new version of ${name}, which starts again.`),
    ...newRules.map(
      ({ name, decision }) =>
        `${name} starts again: ${decision.failure?.reason ?? `its program is now taken to be ${decision.entry}`}.`,
    ),
    ...(plan.keepVersions ? draft.changes.changed : [])
      .filter((name) => !draft.bots.some((bot) => bot.name === name && bot.isKept))
      .map(
        (name) => `The earlier version of ${name} is not kept: it is a submission, a bundled bot or a command line.`,
      ),
    ...lacking.map(({ name }) => `The files of ${name} were not kept. To choose a program, name the download too.`),
    ...strangersIn(
      choices,
      [...draft.bots, ...draft.leftOut].map(({ name }) => name),
    ),
    ...imports.flatMap(({ work }) =>
      work instanceof InputError || work.found.kind !== 'bundled' ? [] : work.found.notes,
    ),
  ];
  return {
    draft,
    imports,
    given: received.arrivals.map(({ name }) => name),
    renewed: [...newRules, ...newRelease].map(({ name }) => name),
    notes,
  };
}
