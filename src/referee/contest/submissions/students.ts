import fs from 'node:fs';
import path from 'node:path';
import type { Submission } from '../../../classroom/downloads/submissions.js';
import { JobError } from '../../../engine/errors.js';
import { causeOf, errorCode, isFolder } from '../../../repository/files.js';
import { type Candidate, type ClassFolder, labelIn } from './candidate.js';
import { temporaryFolder } from './temporary.js';

const UNREADABLE = /^(EACCES|ENOENT|ELOOP|ERR_FS_CP)/;

/** One folder with all that a student sent, under the names that they gave. */
export function candidateOf(folder: ClassFolder, { student, files, problem }: Submission): Candidate {
  const label = labelIn(folder, student.name);
  const candidate = { spec: label, isSubmission: true, label, student };
  if (problem) return { ...candidate, problem };
  const ownFolder = path.join(folder.path, files.get('') ?? '');
  if (files.size === 1 && files.has('') && isFolder(ownFolder)) return { ...candidate, spec: ownFolder };
  const gathered = temporaryFolder('submission');
  for (const [ownName, name] of files) {
    const source = path.join(folder.path, name);
    try {
      const target = path.join(gathered, ownName || (isFolder(source) ? '' : 'bot'));
      fs.cpSync(source, target, { recursive: true, verbatimSymlinks: true, mode: fs.constants.COPYFILE_FICLONE });
    } catch (error) {
      const message = `${labelIn(folder, name)}: cannot be copied: ${causeOf(error)}`;
      if (UNREADABLE.test(errorCode(error) ?? '')) return { ...candidate, problem: message };
      throw new JobError(message);
    }
  }
  return { ...candidate, spec: gathered };
}
