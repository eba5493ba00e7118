// Builds dist/ afresh. Also npm's `prepare` step, so it runs in every install from a clone or a git URL.
import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync, rmSync } from 'node:fs';

const compiler = 'node_modules/typescript/bin/tsc';

function run(command, args) {
  const { status } = spawnSync(command, args, { stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}

// A global install from git leaks its --global flag into this build, which leaves the compiler out.
if (!existsSync(compiler)) run('npm', ['ci', '--global=false', '--prefix', '.', '--include=dev', '--ignore-scripts']);
rmSync('dist', { recursive: true, force: true });
run(process.execPath, [compiler]);
chmodSync('dist/src/cli/main.js', 0o755);
