import { GENERATED, generateMap } from '../../engine/bomber/generate.js';
import { type BomberMap, requirePlayerCount } from '../../engine/bomber/map.js';
import { Match } from '../../engine/bomber/match.js';
import type { Move } from '../../engine/bomber/move.js';
import { labelSeats } from '../../engine/bomber/names.js';
import { InputError } from '../../engine/errors.js';
import { EpisodeFolder } from '../../repository/episodes.js';
import { isFile } from '../../repository/files.js';
import { mapForMatch } from '../../repository/maps.js';
import { type Bot, HUMAN } from '../launch/bot.js';
import { prepareBot } from '../launch/prepare.js';
import { splitBotSpec } from '../launch/sources/spec.js';
import { WarmBots } from '../process/warm-bots.js';
import { AGENT, Episode, type Observation } from './episode.js';
import { parseRequest } from './request.js';

export interface EnvironmentPlan {
  readonly map: string;
  /** Each is `agent` or a bot, with or without `name=`. */
  readonly seats: readonly string[];
  readonly timeoutMs: number;
  readonly turnLimit: number;
  readonly stall?: number;
  readonly sandbox?: boolean;
  readonly entry?: string;
  /** The folder that keeps the episodes. */
  readonly record?: string;
  warn(text: string): void;
}

interface Seat {
  readonly name: string;
  readonly shownName: string;
  /** An agent has none. */
  readonly bot?: Bot;
}

async function prepareSeat(spec: string, { sandbox, entry }: EnvironmentPlan): Promise<Seat> {
  const { name = AGENT, what } = splitBotSpec(spec);
  if (what === AGENT) return { name, shownName: name };
  if (what === HUMAN) throw new InputError(`${HUMAN} cannot play here; a seat is ${AGENT} or a bot`);
  const bot = await prepareBot(spec, { sandbox, entry });
  return { name: bot.name, shownName: bot.shownName, bot };
}

/** Plays one episode after another, as its requests say. */
export class Environment {
  private readonly warm = new WarmBots();
  private readonly seatsWarnedOf = new Set<number>();
  private episode: Episode | undefined;

  /** Every problem with the map, the bots or the folder is thrown here, before any request is read. */
  static async open(plan: EnvironmentPlan): Promise<Environment> {
    requirePlayerCount(plan.seats.length);
    if (!plan.seats.some((spec) => splitBotSpec(spec).what === AGENT))
      throw new InputError(`at least one seat must be ${AGENT}, as in: blastdeck env duel ${AGENT} greedy`);
    const isGenerated = plan.map === GENERATED && !isFile(plan.map);
    const map = isGenerated ? undefined : mapForMatch(plan.map, plan.seats.length, 0);
    const seats: Seat[] = [];
    for (const spec of plan.seats) seats.push(await prepareSeat(spec, plan));
    return new Environment(plan, map, seats, plan.record === undefined ? undefined : new EpisodeFolder(plan.record));
  }

  private constructor(
    private readonly plan: EnvironmentPlan,
    private readonly fixedMap: BomberMap | undefined,
    private readonly seats: readonly Seat[],
    private readonly folder: EpisodeFolder | undefined,
  ) {}

  /** Await each answer before the next request. */
  async answer(line: string): Promise<Observation | { error: string }> {
    let episode: Episode;
    try {
      const request = parseRequest(line);
      episode = 'reset' in request ? await this.reset(request.reset) : this.step(request.step);
    } catch (error) {
      if (error instanceof InputError) return { error: error.message };
      throw error;
    }
    const observation = await episode.observe();
    this.warnOfFaults(episode.match);
    return observation;
  }

  async close(): Promise<void> {
    await this.episode?.close(false);
    await this.warm.close();
  }

  private step(moves: readonly (Move | null)[]): Episode {
    if (!this.episode) throw new InputError('there is no episode yet; send {"reset": SEED}');
    this.episode.step(moves);
    return this.episode;
  }

  private async reset(seed: number): Promise<Episode> {
    await this.episode?.close(true);
    const { seats, warm } = this;
    const { turnLimit, stall, timeoutMs } = this.plan;
    const map = this.fixedMap ?? generateMap(seed, seats.length);
    const names = labelSeats(seats.map(({ name }) => name));
    const bots = seats.map(({ shownName, bot }) => ({ name: shownName, hash: bot?.source.hash ?? null }));
    const match = new Match({ map, names, bots, seed, turnLimit, stall, firstTurn: 0 });
    const holders = seats.map(({ bot }) => (bot?.source.kind === 'bundled' ? { ...bot, warm } : (bot ?? AGENT)));
    this.episode = new Episode(match, holders, timeoutMs, this.folder?.record(match));
    return this.episode;
  }

  /** An opponent that crashes would otherwise look like a quick success of the training. */
  private warnOfFaults({ faults, shownNames }: Match): void {
    faults.forEach((fault, seat) => {
      if (!fault || this.seatsWarnedOf.has(seat)) return;
      this.seatsWarnedOf.add(seat);
      this.plan.warn(`${shownNames[seat]} went offline on turn ${fault.turn} (said only once): ${fault.detail}`);
    });
  }
}
