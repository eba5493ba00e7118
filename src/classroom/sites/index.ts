import type { SiteId } from '../../repository/student.js';
import { blackboard } from './blackboard.js';
import { brightspace } from './brightspace.js';
import { canvas } from './canvas.js';
import { github } from './github.js';
import { moodle } from './moodle.js';
import type { Site } from './site.js';

/** The first that can read a name or a roster has it, so the loosest forms come last. */
export const SITES: Readonly<Record<SiteId | 'github', Site>> = { github, blackboard, brightspace, moodle, canvas };
