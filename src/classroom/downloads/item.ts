import { printable } from '../../engine/text.js';
import type { SiteId, Student } from '../../repository/student.js';

/** A file or folder of a download, as its name describes it. */
export interface DownloadItem {
  /** Its name in the download. */
  readonly name: string;
  readonly student: Student;
  readonly kind: 'file' | 'text' | 'link' | 'comment' | 'receipt' | 'feedback';
  /** What the student called it. Empty for a folder of all that they sent. */
  readonly ownName: string;
}

/** How a site names what it puts in a download. */
export interface DownloadFormat {
  /** The names that have this site's form. They are read together, since one alone can be ambiguous. */
  itemsAmong(names: readonly string[]): DownloadItem[];
  /** A plain file's name can have this form by chance. */
  readonly isLoose?: boolean;
  /** Files that the site adds, and that are nobody's. */
  readonly ownFiles?: readonly string[];
  /** Takes off what the site adds to the name of a file that is handed in again. */
  firstName?(ownName: string): string;
  /** What a receipt says of the student, which the names do not. */
  readReceipt?(text: string, receipt: DownloadItem): Pick<Student, 'id' | 'name'> | undefined;
}

/** Where the site hides the name, the id stands in for it. */
export function studentOf(site: SiteId, name: string, id: string, isAnonymous: boolean = false): Student {
  const shown = printable(name).normalize('NFC').trim();
  return { site, id, name: isAnonymous || shown === '' ? `${shown} ${id}`.trim() : shown, late: false };
}
