export const SITE_NAMES = { moodle: 'Moodle', canvas: 'Canvas' } as const;

/** Somebody in a course site's download. The site and the id say who; the name is only shown. */
export interface Student {
  readonly site: keyof typeof SITE_NAMES;
  readonly id: string;
  readonly name: string;
  readonly late: boolean;
}

export function studentKey({ site, id }: Pick<Student, 'site' | 'id'>): string {
  return `${site} ${id}`;
}
