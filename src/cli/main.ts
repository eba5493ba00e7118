#!/usr/bin/env node
// Importing node:fs would load its streams and promises too, which `--version` can feel.
const { readFileSync } = process.getBuiltinModule('node:fs');

const { version } = JSON.parse(readFileSync(new URL('../../../package.json', import.meta.url), 'utf8'));
const args = process.argv.slice(2);

// Answered before anything else loads, since scripts probe with it.
if (args.length === 1 && args[0] === '--version') console.log(version);
else await (await import('./program.js')).runProgram(args, version);
