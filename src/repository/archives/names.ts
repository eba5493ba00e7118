const ARCHIVE_ENDING = /(?<=[^\\/])\.(zip|7z|rar|tgz|tbz2?|txz|tar(-\d+)?(\.(gz|bz2|xz))?)$/i;

/** Judged by its name. A jar is a program, not an archive. */
export function isArchive(file: string): boolean {
  return ARCHIVE_ENDING.test(file);
}

/** `ana.tar.gz` as `ana`. */
export function archiveStem(name: string): string {
  return name.replace(ARCHIVE_ENDING, '');
}
