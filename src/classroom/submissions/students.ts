import path from 'node:path';
import { JobError } from '../../engine/errors.js';
import { temporaryFolder } from '../../referee/launch/sources/temporary.js';
import { copyNow } from '../../repository/copy.js';
import { causeOf, errorCode, isFolder } from '../../repository/files.js';
import type { Submission } from '../downloads/submissions.js';
import { type ClassFolder, labelIn, type NamedBot } from './named-bot.js';

const UNREADABLE = /^(EACCES|ENOENT|ELOOP)/;

/** One folder with all that a student sent, under the names that they gave. */
export function studentBotOf(folder: ClassFolder, { student, files, problem }: Submission): NamedBot {
  const label = labelIn(folder, student.name);
  const bot = { spec: label, isInClass: true, label, student };
  if (problem) return { ...bot, problem };
  const ownFolder = path.join(folder.path, files.get('') ?? '');
  if (files.size === 1 && files.has('') && isFolder(ownFolder)) return { ...bot, spec: ownFolder };
  const gathered = temporaryFolder('submission');
  for (const [ownName, name] of files) {
    const source = path.join(folder.path, name);
    try {
      const target = path.join(gathered, ownName || (isFolder(source) ? '' : 'bot'));
      copyNow(source, target);
    } catch (error) {
      const message = `${labelIn(folder, name)}: cannot be copied: ${causeOf(error)}`;
      if (UNREADABLE.test(errorCode(error) ?? '')) return { ...bot, problem: message };
      throw new JobError(message);
    }
  }
  return { ...bot, spec: gathered };
}
