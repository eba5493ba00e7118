import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { isFile, removeFile, replaceFile, setAside } from '../files.js';

function digestOf(content: string | Buffer): string {
  return createHash('sha256').update(content).digest('hex');
}

/** The tables that a contest writes and never reads. One that somebody has edited is set aside, not overwritten. */
export class OwnTables {
  /** A line for each table, with the hashes of its last two versions: a kill may come between the two writes. */
  static readonly RECORD = '.tables';
  /** For people: what was set aside. */
  readonly notes: string[] = [];

  constructor(private readonly folder: string) {}

  /** With no content, the table is removed. */
  write(name: string, content: string | undefined): void {
    const [file, record] = [name, OwnTables.RECORD].map((one) => path.join(this.folder, one));
    const present = isFile(file) ? digestOf(fs.readFileSync(file)) : undefined;
    const wanted = content === undefined ? undefined : digestOf(content);
    const lines = isFile(record) ? fs.readFileSync(record, 'latin1').split('\n') : [];
    const isOwn = (digest: string): boolean => lines.some((line) => line.includes(digest));
    if (present === wanted && (wanted === undefined || isOwn(wanted))) return;
    const isEdited = present !== undefined && present !== wanted && !isOwn(present);
    if (isEdited) this.notes.push(`${file} may have been edited, so it is kept as ${path.basename(setAside(file))}`);
    const others = lines.filter((line) => !line.startsWith(name));
    replaceFile(record, [...others, [name, isEdited ? '' : present, wanted].join(' ')].join('\n'));
    if (content === undefined) removeFile(file);
    else replaceFile(file, content);
  }
}
