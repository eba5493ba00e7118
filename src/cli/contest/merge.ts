import type { Command } from 'commander';
import { mergeShards } from '../../contest/merge.js';
import { shardOf } from '../../engine/contest/schedule.js';
import { formatRanges } from '../../engine/contest/wording.js';
import { JobError } from '../../engine/errors.js';
import { plural } from '../../engine/text.js';
import type { TournamentFolder } from '../../repository/tournaments/folder.js';
import { rememberFolder } from '../../repository/tournaments/recent.js';
import { addExamples, jsonOption } from '../options.js';
import { printNote } from '../output/output.js';
import { printTournament, printTournamentJson } from './tournament-report.js';

const RANGES_SHOWN = 100;

function listed(numbers: readonly number[]): string {
  return formatRanges(
    [...new Set(numbers)].sort((a, b) => a - b),
    RANGES_SHOWN,
  );
}

function missingGames(missing: readonly number[], shards: readonly TournamentFolder[], out: string): JobError {
  const counts = new Set(shards.flatMap(({ manifest }) => manifest.settings.shard?.count ?? []));
  const [count] = counts;
  const owners = counts.size === 1 ? ` (shard ${listed(missing.map((game) => shardOf(game, count)))} of ${count})` : '';
  return new JobError(
    `${plural(missing.length, 'game is', 'games are')} missing${owners}: ${listed(missing)}\n` +
      `Finish the shards and merge again, or run the tournament without --shard and with --out ${out}.`,
  );
}

async function run(folders: string[], { out, json }: { out: string; json?: boolean }): Promise<void> {
  const { merged, shards, disputed, unrecorded } = await mergeShards(folders, out);
  rememberFolder(out);
  const missing = merged.unplayed().map(({ game }) => game);
  if (json) printTournamentJson(merged, { missing });
  else printTournament(merged);
  if (disputed.length > 0)
    printNote(`Warning: these games have two different results, and the first stands: ${listed(disputed)}`);
  if (unrecorded.length > 0)
    printNote(`Warning: these games count, but their recordings are gone: ${listed(unrecorded)}`);
  if (missing.length > 0) throw missingGames(missing, shards, out);
}

export function define(command: Command): void {
  command
    .summary("join a tournament's shards")
    .description(
      'Joins the folders of a sharded tournament into the standings that one run would give, and names any missing game.',
    )
    .argument('<dirs...>')
    .requiredOption('--out <dir>', 'where the joined tables and recordings go')
    .addOption(jsonOption())
    .action(run);
  addExamples(command, 'blastdeck merge shard-* --out results');
}
