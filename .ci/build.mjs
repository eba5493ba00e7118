// Builds dist/ afresh. Also npm's `prepare` step, so it runs in every install from a clone or a git URL.
import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';

const compiler = 'node_modules/typescript/bin/tsc';

function run(command, args) {
  const { status } = spawnSync(command, args, { stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}

/** The licences of the packages whose code a bundle holds, which must go with it. */
function noticesOf({ moduleIds }) {
  const folders = new Set(moduleIds.flatMap((id) => id.match(/.*node_modules\/((@[^/]+\/)?[^/]+)/)?.[0] ?? []));
  const notices = [...folders].sort().map((folder) => {
    const licence = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
    if (!licence) throw new Error(`${folder} has no licence file`);
    return `${folder.split('node_modules/').at(-1)}\n${readFileSync(`${folder}/${licence}`, 'utf8')}`;
  });
  return `/*!\n${notices.join('\n')}*/`;
}

// A global install from git leaks its --global flag into this build, which leaves the compiler out.
if (!existsSync(compiler)) run('npm', ['ci', '--global=false', '--prefix', '.', '--include=dev', '--ignore-scripts']);
rmSync('dist', { recursive: true, force: true });
run(process.execPath, [compiler]);
chmodSync('dist/src/cli/main.js', 0o755);

const execa = 'dist/src/referee/process/execa.js';
const { build } = await import('rolldown');
await build({ input: execa, platform: 'node', output: { file: execa, footer: noticesOf } });
