#!/usr/bin/env node
// Importing Node's modules would load all their parts, which `--version` can feel.
const load = process.getBuiltinModule('node:module').createRequire(import.meta.url);

const { version }: { version: string } = load('../../../package.json');
const args = process.argv.slice(2);

// Answered before anything else loads, since scripts probe with it.
if (args.length === 1 && args[0] === '--version') console.log(version);
else {
  // The build's bundle of ./program.ts.
  const { runProgram }: typeof import('./program.js') = load('../chunks/program.cjs');
  await runProgram(args, version);
}
