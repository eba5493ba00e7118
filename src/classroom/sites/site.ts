import type { DownloadFormat } from '../downloads/item.js';

/** All that is known about one course site. */
export interface Site {
  readonly name: string;
  readonly download?: DownloadFormat;
}
