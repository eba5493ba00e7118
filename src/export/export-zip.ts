import { createHash } from 'node:crypto';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { ZipFile } from 'yazl';
import { contestantsOf } from '../classroom/grading/contestants.js';
import { planHandingBack } from '../classroom/handing-back.js';
import type { RosterFiles } from '../classroom/rosters/open.js';
import { InputError, JobError } from '../engine/errors.js';
import { plural } from '../engine/text.js';
import { platform } from '../referee/platform/index.js';
import { causeOf, exists, isFile, readBytes, removeDraftsOf, replaceFile } from '../repository/files.js';
import { removeNow } from '../repository/remove.js';
import type { TournamentFolder } from '../repository/tournaments/folder.js';
import { exportClass } from './export-students.js';
import type { ExportRequest, ExportResult } from './request.js';

/** Its pages are paths in the zip. */
export interface ZipResult extends ExportResult {
  readonly zip: string;
  readonly advice: readonly string[];
}

const MAX_ZIP_MEGABYTES = 2047;

/** The zip's comment, which ends the file. It holds a hash of the rest, so a zip that somebody added to is not ours. */
function sealOf(body: Uint8Array): string {
  return `blastdeck feedback ${createHash('sha256').update(body).digest('hex')}`;
}

const SEAL_LENGTH = sealOf(new Uint8Array()).length;

function requireReplaceable(out: string): void {
  if (!exists(out)) return;
  const bytes = isFile(out) ? readBytes(out, MAX_ZIP_MEGABYTES) : Buffer.alloc(0);
  if (bytes.subarray(-SEAL_LENGTH).toString() !== sealOf(bytes.subarray(0, -SEAL_LENGTH)))
    throw new InputError(`${out}: it is not an unchanged earlier export, and would be lost; choose another --out`);
}

async function zipOf(entries: readonly { source: string; name: string }[]): Promise<Buffer> {
  const zip = new ZipFile();
  for (const { source, name } of entries) zip.addFile(source, name);
  zip.end({ comment: ' '.repeat(SEAL_LENGTH), forceZip64Format: false });
  const failure = new Promise<never>((_, reject) => zip.once('error', reject));
  const bytes = await Promise.race([buffer(zip.outputStream), failure]);
  bytes.write(sealOf(bytes.subarray(0, -SEAL_LENGTH)), bytes.length - SEAL_LENGTH);
  return bytes;
}

/** Each student's page, in one zip that their course site takes in bulk. */
export async function exportZip(
  folder: TournamentFolder,
  request: ExportRequest,
  roster?: RosterFiles,
): Promise<ZipResult> {
  const { out } = request;
  const people = contestantsOf(folder).filter(({ isBundled }) => !isBundled);
  const { pathsOf, warnings, advice } = planHandingBack(people, roster);
  requireReplaceable(out);
  const draft = path.join(platform.makeTemporaryFolder(), 'pages');
  try {
    const written = await exportClass(folder, { ...request, out: draft });
    const entries = written.pages.flatMap(({ file, bot = '' }) =>
      (pathsOf.get(bot) ?? []).map((name) => ({ source: file, name, bot })),
    );
    const bytes = await zipOf(entries);
    request.signal?.throwIfAborted();
    try {
      removeDraftsOf(out);
      replaceFile(out, bytes);
    } catch (error) {
      throw new JobError(`${out}: cannot be written: ${causeOf(error)}`);
    }
    return {
      kind: 'class',
      zip: out,
      advice,
      pages: entries.map(({ name, bot }) => ({ file: name, bot })),
      games: written.games,
      warnings: [...written.warnings.filter((warning) => !warning.includes(draft)), ...warnings],
    };
  } finally {
    removeNow(draft);
  }
}

export function describeZip({ zip, pages, advice }: ZipResult): string {
  return [`Wrote ${plural(pages.length, 'page')} in ${zip}.`, ...advice].join(' ');
}
