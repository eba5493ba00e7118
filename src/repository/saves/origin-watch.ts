import { InputError } from '../../engine/errors.js';
import { holdsSave, stampOf } from './folder.js';
import { conflictOf, type Save } from './save.js';

/** Tells whether a save's folder still holds what this game last read or wrote. It reads only files that have changed. */
export class OriginWatch {
  private stamp: string | undefined;
  private isReplaced = false;

  /** Whether the folder has been overwritten, edited or deleted since. */
  check(save: Save): boolean {
    if (!save.origin) return false;
    const { folder, fingerprint } = save.origin;
    try {
      const stamp = `${fingerprint} ${stampOf(folder)}`;
      if (stamp !== this.stamp) this.isReplaced = !holdsSave(folder) || conflictOf(save, folder) !== undefined;
      this.stamp = stamp;
      return this.isReplaced;
    } catch (error) {
      if (error instanceof InputError) return true;
      throw error;
    }
  }
}
