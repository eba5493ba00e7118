import { blackboard } from './blackboard.js';
import { brightspace } from './brightspace.js';
import { canvas } from './canvas.js';
import { moodle } from './moodle.js';
import type { Site } from './site.js';

/** The first that can read a name has it, so the loosest form comes last. */
export const SITES: Readonly<Record<string, Site>> = { moodle, blackboard, brightspace, canvas };
