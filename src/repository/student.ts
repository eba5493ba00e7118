import * as v from 'valibot';

const SITE_IDS = ['moodle', 'canvas', 'blackboard', 'brightspace'] as const;
export type SiteId = (typeof SITE_IDS)[number];

/** Somebody, or some group, in a course site's download. The site and the id say who. */
export interface Student {
  readonly site: SiteId;
  readonly id: string;
  readonly name: string;
  readonly late: boolean;
  /** The download shows that `id` is a group's. Often only the roster can tell. */
  readonly isGroup?: true;
  /** The second number in the site's file name, which its upload of feedback wants back: on Canvas, the file's id. */
  readonly itemId?: string;
  /** When it was handed in, by the site's clock, as `2024-12-05T11:49:00`. */
  readonly time?: string;
}

export const STUDENT: v.GenericSchema<Student> = v.object({
  site: v.picklist(SITE_IDS),
  id: v.string(),
  name: v.string(),
  late: v.boolean(),
  isGroup: v.optional(v.literal(true)),
  itemId: v.optional(v.pipe(v.string(), v.digits())),
  time: v.optional(v.string()),
});

export function studentKey({ site, id }: Pick<Student, 'site' | 'id'>): string {
  return `${site} ${id}`;
}

/** Above 0 if `one` is a student's later attempt, below 0 if `other` is, and 0 if the site's names do not tell. */
export function compareAttempts(one: Student, other: Student): number {
  if (one.time && other.time) return one.time.localeCompare(other.time);
  return Number(one.itemId) - Number(other.itemId) || 0;
}
