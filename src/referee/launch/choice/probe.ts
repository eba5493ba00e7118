import path from 'node:path';
import { Match } from '../../../engine/bomber/match.js';
import { Move } from '../../../engine/bomber/move.js';
import { InputError } from '../../../engine/errors.js';
import { readMap } from '../../../repository/maps.js';
import { playMatch } from '../../play.js';
import type { Player } from '../../player.js';
import { MachineError } from '../../runner/machine.js';
import type { RunnableBot, Runner } from '../../runner/program.js';
import type { BotSource } from '../bot.js';
import { BuildError } from '../builds/build.js';
import { cachedNote, cacheNote, keyOf } from '../builds/cache.js';
import { buildProgram, scratchOf } from '../builds/program.js';
import { MissingToolError } from '../builds/tools.js';
import { placeIn } from '../sources/files.js';
import type { Entry } from './entries.js';
import { cluesOf, protocolNameOf } from './names.js';

/** On top of the time to start. A busy machine must not decide which program is the bot. */
const PROBE_TIMEOUT_MS = 5000;
const OPPONENTS = ['opponent1', 'opponent2', 'opponent3'];
const STILL: Player = { ask: async () => ({ move: Move.Stay, ms: null, fault: null }) };

/** How a program took turn 0. One that `ends` at once, with no error, is least likely to be a bot with a bug. */
export interface ProbeResult {
  readonly outcome: 'answers' | 'ends' | 'fails';
  readonly reason: string;
}

/** Plays turn 0 of the 2017 contest's board. */
async function playFirstTurn(bot: RunnableBot): Promise<ProbeResult> {
  const match = new Match({
    map: readMap('classic'),
    names: [bot.name, ...OPPONENTS],
    seed: 1,
    turnLimit: 1,
    firstTurn: 0,
  });
  await playMatch(match, [bot, ...OPPONENTS.map(() => STILL)], { timeoutMs: PROBE_TIMEOUT_MS });
  const [fault] = match.faults;
  if (!fault) return { outcome: 'answers', reason: 'answers too' };
  if (fault.cause === 'in-doubt')
    throw new MachineError(`the machine is too busy to tell whether ${bot.name} answers; run this again`);
  const reason = `does not answer turn 0: ${fault.detail.split('\n')[0]}`;
  return { outcome: fault.cause === 'exited' ? 'ends' : 'fails', reason };
}

function parseVerdict(note: string = ''): ProbeResult | undefined {
  const [, outcome, reason] = /^(answers|ends|fails) (.*)/.exec(note) ?? [];
  return outcome ? { outcome: outcome as ProbeResult['outcome'], reason } : undefined;
}

/** Tries the programs of one folder, each in a copy of it. `given` is the name from `name=`. */
export class Prober {
  private readonly verdicts = new Map<Entry, ProbeResult>();

  constructor(
    private readonly source: BotSource,
    private readonly runner: Runner,
    private readonly given?: string,
  ) {}

  async verdictOn(entry: Entry): Promise<ProbeResult> {
    const verdict = parseVerdict(cachedNote(this.keyOf(entry))) ?? (await this.tryOut(entry));
    this.verdicts.set(entry, verdict);
    return verdict;
  }

  /** While nothing answers, the cause may lie outside the folder and be put right, so nothing is remembered. */
  rememberIfAnswers(chosen: Entry): void {
    if (this.verdicts.get(chosen)?.outcome !== 'answers') return;
    for (const [entry, { outcome, reason }] of this.verdicts)
      if (cachedNote(this.keyOf(entry)) === undefined) cacheNote(this.keyOf(entry), `${outcome} ${reason}`);
  }

  private keyOf({ file }: Entry): string {
    const { source, runner, given } = this;
    return keyOf(['verdict', source.hash, placeIn(source.root, file), given, runner.sandboxed, process.env.PATH]);
  }

  private async tryOut({ file, parts, isDeclared }: Entry): Promise<ProbeResult> {
    const { source, runner, given } = this;
    try {
      const program = { scratch: scratchOf(source), ...(await buildProgram(source, parts, runner)) };
      return await playFirstTurn({ name: protocolNameOf(cluesOf(parts), given), runner, program });
    } catch (error) {
      // What a project names is its bot, and a missing compiler must not hand the seat to another program.
      // Only npm's scripts are often for something else.
      const isFinal = (isDeclared || error instanceof MissingToolError) && path.basename(file) !== 'package.json';
      if (isFinal || !(error instanceof InputError)) throw error;
      return {
        outcome: 'fails',
        reason: error instanceof BuildError ? 'does not compile' : error.message.split('\n')[0],
      };
    }
  }
}
