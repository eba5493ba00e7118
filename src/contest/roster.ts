import path from 'node:path';
import { MAX_BOTS } from '../engine/contest/schedule.js';
import { InputError } from '../engine/errors.js';
import { bundledNumberOf } from '../referee/launch/sources/bundled.js';
import type { Snapshot } from '../repository/snapshot.js';
import { snapshotOrigin } from '../repository/tournaments/bots-folder.js';
import { isSameProgram, newAliases } from '../repository/tournaments/identity.js';
import {
  currentBots,
  type ExcludedBot,
  MAX_VERSIONS,
  type Origin,
  type Roster,
  type StoredBot,
  type StoredWork,
} from '../repository/tournaments/manifest.js';
import { digestOf, invocationOf, type Work } from './import/arrivals.js';
import type { Import } from './import/import.js';
import { fingerprintOf } from './import/newest.js';
import { snapshotWork } from './stored.js';

export const EMPTY_ROSTER: Roster = { bots: [], leftOut: [], superseded: [], handOut: [], passedOver: [] };

export function contentHashOf({ gathered, fingerprint }: Work, entry: string | null): string {
  if (!gathered) return fingerprint;
  const files = [...gathered.files.files];
  const start = files.find(([place]) => place.normalize() === entry)?.[1];
  return digestOf([start, files.map(([, hash]) => hash).sort(), invocationOf(gathered.source)]);
}

/** A contest's bots while a run changes them, with the snapshots that it has to store. */
export class RosterDraft implements Roster {
  readonly bots: StoredBot[];
  leftOut: ExcludedBot[];
  readonly superseded: Roster['superseded'][number][];
  handOut: Roster['handOut'];
  passedOver: Roster['passedOver'];
  readonly snapshots: Map<string, Snapshot> = new Map();
  /** What each of `snapshots` is made from. */
  readonly works: Map<string, Work> = new Map();
  readonly changes: { added: string[]; changed: string[]; leftOut: string[] } = { added: [], changed: [], leftOut: [] };

  /** `out` is the contest's folder. */
  constructor(
    stored: Roster,
    private readonly out: string,
    private readonly keepsVersions: boolean = false,
  ) {
    [this.bots, this.leftOut, this.superseded] = [[...stored.bots], [...stored.leftOut], [...stored.superseded]];
    [this.handOut, this.passedOver] = [stored.handOut, stored.passedOver];
  }

  get roster(): Roster {
    const { bots, leftOut, superseded, handOut, passedOver } = this;
    return { bots: [...bots], leftOut: [...leftOut], superseded: [...superseded], handOut, passedOver };
  }

  /** Whoever is not among `imports` stays as before. */
  take(imports: readonly Import[]): void {
    const stored = [...this.bots, ...this.leftOut];
    const aliasOf = new Map(stored.flatMap(({ name, alias }) => (alias === null ? [] : [[name, alias] as const])));
    const newcomers = imports.filter(({ name, isSubmission }) => isSubmission && !aliasOf.has(name));
    const secret = [...stored.map(({ fingerprint }) => fingerprint), ...imports.map(fingerprintOf)].sort().join();
    const aliases = new Map([
      ...aliasOf,
      ...newAliases(
        newcomers.map(({ name }) => name),
        [...aliasOf.values()],
        secret,
      ),
    ]);
    for (const one of imports) {
      const { name, decision } = one;
      const before = stored.findLast((other) => other.name === name);
      const work = {
        name,
        student: one.student ?? before?.student ?? null,
        alias: aliases.get(name) ?? null,
        fingerprint: fingerprintOf(one),
        entry: decision.entry,
        choice: decision.choice,
      };
      const excluded = this.leftOut.find((other) => other.name === name);
      if (excluded && excluded.fingerprint !== work.fingerprint) this.supersede(excluded);
      if (decision.failure) this.exclude(one, work, excluded);
      else this.admit(one, work);
    }
    this.requireWithinLimits();
  }

  supersede({ name, fingerprint }: Roster['superseded'][number]): void {
    if (!this.superseded.some((other) => other.name === name && other.fingerprint === fingerprint))
      this.superseded.push({ name, fingerprint });
  }

  /** Gives a bot that was stored without its files the files that it was made of. */
  complete(
    index: number,
    one: Pick<Import, 'name' | 'givenName' | 'isSubmission' | 'work'>,
    entry: string | null,
  ): void {
    const bot = this.bots[index];
    const decision = { entry, notes: [] };
    this.bots[index] = {
      ...bot,
      ...this.factsOf(one, entry),
      entry,
      fingerprint: fingerprintOf(one),
      origin: this.originOf({ ...one, name: bot.name, decision }, `${bot.version}`),
    };
  }

  private factsOf(
    { work, givenName }: Pick<Import, 'work' | 'givenName'>,
    entry: string | null,
  ): Pick<StoredBot, 'isNamed' | 'args' | 'env' | 'date' | 'contentHash'> {
    const { found, gathered, date } = work as Work;
    const { args, env } = gathered?.source ?? found;
    return { isNamed: givenName !== undefined, args, env, date, contentHash: contentHashOf(work as Work, entry) };
  }

  private originOf(
    {
      name,
      work,
      isSubmission,
      decision: { entry, notes },
    }: Pick<Import, 'name' | 'work' | 'isSubmission'> & { decision: Pick<Import['decision'], 'entry' | 'notes'> },
    version: string,
  ): Origin {
    if (work instanceof InputError) return { kind: 'none' };
    const { found, gathered } = work;
    if (found.kind === 'bundled') return { kind: 'bundled', name: found.typed, number: bundledNumberOf(found.typed) };
    if (!gathered)
      return {
        kind: 'command',
        line: found.typed,
        folders: [found.root, path.relative(this.out, found.root).replaceAll(path.sep, '/')],
      };
    const origin = snapshotOrigin(this, name, version);
    const { args, env } = gathered.source;
    this.snapshots.set(origin.folder, { ...gathered.files, note: { entry, args, env, isSubmission, notes } });
    this.works.set(origin.folder, work);
    return origin;
  }

  private retire(name: string): boolean {
    const index = this.bots.findLastIndex((bot) => bot.name === name && !bot.replaced);
    if (index < 0) return false;
    const bot = this.bots[index];
    // Once a bot has kept versions, forgetting the flag loses none. A student has one standing, for one grade.
    const isWanted = this.keepsVersions || this.bots.some((other) => other.name === name && other.isKept);
    const isKept = isWanted && bot.origin.kind === 'snapshot' && bot.alias === null;
    this.bots[index] = { ...bot, replaced: true, ...(isKept && { isKept }) };
    return true;
  }

  private admit(one: Import, work: Omit<StoredWork, 'origin'>): void {
    const { name } = work;
    const versions = this.bots.filter((bot) => bot.name === name);
    const same = versions.find((version) => isSameProgram(version, work));
    if (!same || same.replaced) this.changes[this.retire(name) ? 'changed' : 'added'].push(name);
    const { isHandOut } = one.decision;
    if (same) {
      // A command line's folder may have moved, and a snapshot may have been lost.
      const isStored = same.origin.kind === 'snapshot' && this.isIntact(same);
      const origin = isStored ? same.origin : this.originOf(one, `${same.version}`);
      this.bots[this.bots.indexOf(same)] = { ...same, ...work, isHandOut, origin, replaced: false, isKept: undefined };
    } else {
      const version = versions.length + 1;
      const origin = this.originOf(one, `${version}`);
      this.bots.push({
        ...work,
        ...this.factsOf(one, work.entry),
        isHandOut,
        origin,
        version,
        replaced: false,
        oldFingerprints: [],
      });
    }
    this.leftOut = this.leftOut.filter((other) => other.name !== name);
  }

  private isIntact({ origin, fingerprint }: StoredWork): boolean {
    return (
      origin.kind === 'snapshot' &&
      (this.snapshots.has(origin.folder) ||
        !(snapshotWork(path.join(this.out, origin.folder), fingerprint) instanceof InputError))
    );
  }

  private exclude(one: Import, work: Omit<StoredWork, 'origin'>, before: ExcludedBot | undefined): void {
    const { reason, candidates } = one.decision.failure as NonNullable<Import['decision']['failure']>;
    const isSame = before?.fingerprint === work.fingerprint && this.isIntact(before);
    const origin = isSame ? before.origin : this.originOf(one, `excluded-${work.fingerprint.slice(0, 8)}`);
    const excluded = { ...work, origin, reason, ...(candidates && { candidates }) };
    this.retire(work.name);
    if (before) this.leftOut[this.leftOut.indexOf(before)] = excluded;
    else {
      this.leftOut.push(excluded);
      this.changes.leftOut.push(work.name);
    }
  }

  private requireWithinLimits(): void {
    const count = currentBots(this).length;
    if (count > MAX_BOTS) throw new InputError(`a tournament has at most ${MAX_BOTS} bots, not ${count}`);
    if (this.bots.length > MAX_VERSIONS)
      throw new InputError(`a tournament keeps at most ${MAX_VERSIONS} versions of bots, not ${this.bots.length}`);
  }
}
