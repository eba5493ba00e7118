// Builds dist/ from nothing. Also npm's `prepare` step, so it runs in every install from a clone or a git URL.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';

const COMPILER = 'node_modules/typescript/bin/tsc';

function run(command, args, options) {
  const { status } = spawnSync(command, args, { stdio: 'inherit', ...options });
  if (status !== 0) process.exit(status ?? 1);
}

// A global install from git leaks its --global flag into this build, which leaves the compiler out.
if (!fs.existsSync(COMPILER))
  run('npm ci --global=false --prefix . --include=dev --ignore-scripts', [], { shell: true });
fs.rmSync('dist', { recursive: true, force: true });
run(process.execPath, [COMPILER]);
await (await import('./bundle.mjs')).bundle();
fs.chmodSync('dist/src/cli/main.js', 0o755);
