import { platform } from '../platform/index.js';

export const findProgram: typeof platform.findProgram = platform.findProgram;
export const isExecutable: typeof platform.isExecutable = platform.isExecutable;
