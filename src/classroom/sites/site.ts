import type { Student } from '../../repository/student.js';
import type { DownloadFormat } from '../downloads/item.js';
import type { RosterReader } from '../rosters/roster.js';

/** All that is known about one course site. */
export interface Site {
  readonly name: string;
  readonly download?: DownloadFormat;
  readonly rosters: readonly RosterReader[];
  /** Where the site's bulk upload wants a student's page. Nothing if the student lacks an id that it needs. */
  pagePath?(student: Student): string | undefined;
  /** Where the zip of pages is uploaded. */
  readonly uploadAdvice?: string;
}

/** A name that is one part of a file's name, whose parts are joined by underscores. */
export function namePart(name: string): string {
  return (
    name
      .replace(/[_\\/:*?"<>|\p{Cc}]/gu, ' ')
      .replace(/^[\s.~]+|[\s.]+$/g, '')
      .slice(0, 80) || 'student'
  );
}
