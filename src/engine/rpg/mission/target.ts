import type { Trail, Way } from '../world.js';

/** A chapter's fights are its opening, one of its two ways, and its boss. */
export type Part = 'opening' | Way | 'boss';

/** Chapters are counted from 0. */
export interface StoryTarget {
  readonly kind: 'story';
  readonly chapter: number;
  readonly part: Part;
}

/** A bounty is its trail's next one. */
export interface ForestTarget {
  readonly kind: 'trail' | 'bounty';
  readonly trail: Trail;
}

/** Names a fight of the mission. */
export type Target = StoryTarget | ForestTarget;
