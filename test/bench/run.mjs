// Runs each NAME.bench.mjs in a process of its own, or only those named: npm run bench -- engine
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const all = fs.readdirSync(import.meta.dirname).flatMap((file) => file.match(/^(.*)\.bench\.mjs$/)?.[1] ?? []);
const home = fs.mkdtempSync(path.join(os.tmpdir(), 'blastdeck-bench-'));
console.log(`Node ${process.version}, ${os.availableParallelism()} cores, ${os.cpus()[0].model}`);
for (const name of process.argv.length > 2 ? process.argv.slice(2) : all) {
  console.log(`\n${name}`);
  const { status } = spawnSync(process.execPath, ['--expose-gc', path.join(import.meta.dirname, `${name}.bench.mjs`)], {
    stdio: 'inherit',
    env: { ...process.env, BLASTDECK_HOME: home },
  });
  if (status !== 0) process.exitCode = 1;
}
fs.rmSync(home, { recursive: true });
