// Joins the compiler's files, and the packages that they use, into the few files that ship. Users then install only
// package.json's `dependencies`, and a command starts sooner. The compiler's other files stay for the benchmarks.
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'rolldown';
import { licencesOf } from './licences.mjs';

// As deep as the sources that find the package's root from their own place.
const CHUNK_NAME = 'src/chunks/[name].cjs';
const STYLES = ['', 'replay/', 'log/', 'lists/'].map((folder) => `src/export/page/${folder}style.css`);
const installed = Object.keys(JSON.parse(fs.readFileSync('package.json', 'utf8')).dependencies);

/** The chart's canvas writes its escapes in octal, which a module may not. */
const withoutOctal = {
  name: 'without-octal',
  transform: { filter: { id: /drawille/ }, handler: (code) => code.replaceAll('\\033', '\\x1b') },
};

function forNode(input, output) {
  const external = (id) => installed.some((name) => id === name || id.startsWith(`${name}/`));
  return { input, platform: 'node', external, plugins: [withoutOctal], output };
}

function forBrowser(file, alias = {}) {
  return {
    input: 'src/export/page/main.ts',
    platform: 'browser',
    resolve: { alias, extensionAlias: { '.js': ['.ts', '.js'] } },
    output: { entryFileNames: file, format: 'iife', minify: true },
  };
}

/** Files that are loaded by their path: the library, the bundled bots, and any NAME.entry.ts. */
function standaloneFiles() {
  const entries = fs.readdirSync('dist/src', { recursive: true }).filter((file) => file.endsWith('.entry.js'));
  const bots = fs.readdirSync('dist/bots').filter((file) => file.endsWith('.js'));
  return ['src/index.js', ...entries.map((file) => `src/${file}`), ...bots.map((file) => `bots/${file}`)];
}

export async function bundle() {
  const jobs = [
    // As CommonJS, a command starts with a tenth less processor time.
    forNode('dist/src/cli/program.js', {
      format: 'cjs',
      strict: true,
      entryFileNames: CHUNK_NAME,
      chunkFileNames: CHUNK_NAME,
    }),
    ...standaloneFiles().map((file) => forNode(`dist/${file}`, { entryFileNames: file, codeSplitting: false })),
    forBrowser('web/page-with-logs.js'),
    forBrowser('web/page.js', { re2js: path.resolve('src/export/page/log/no-patterns.ts') }),
  ];
  // Nothing is written before all is read, since a bundle replaces its own input.
  const chunks = (await Promise.all(jobs.map((job) => build({ ...job, write: false })))).flatMap(
    ({ output }) => output,
  );
  const licences = { fileName: 'LICENSES.txt', code: licencesOf(chunks.flatMap(({ moduleIds }) => moduleIds)) };
  // A browser reads CRLF as LF, which would no longer fit the hash in the page's policy.
  const sheets = STYLES.map((file) => fs.readFileSync(file, 'utf8')).join('');
  const style = { fileName: 'web/page.css', code: sheets.replace(/\s*\n\s*/g, '\n') };
  for (const { fileName, code } of [...chunks, licences, style]) {
    fs.mkdirSync(path.dirname(`dist/${fileName}`), { recursive: true });
    fs.writeFileSync(`dist/${fileName}`, code);
  }
}
