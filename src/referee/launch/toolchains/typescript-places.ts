import fs from 'node:fs';
import { SourceMap } from 'node:module';
import path from 'node:path';

// A bundle is one file in the cache, but each module in it must still see its own source's place.

const OWN_PLACE = '__blastdeck_module';
/** esbuild marks each use, and writes `__require` for a `require` whose argument is worked out at run time. */
const USES = new RegExp(`${OWN_PLACE}|(?<=[^\\w$.])__require(?=\\()`, 'g');

export const MARK_PLACES: string[] = Object.entries({
  'import.meta': '',
  __filename: '.filename',
  __dirname: '.dirname',
  'require.resolve': '.require.resolve',
}).map(([name, part]) => `--define:${name}=${OWN_PLACE}${part}`);

/** On one line, which esbuild keeps free. The entry's path is the bundle's first argument. */
function preamble(places: readonly string[]): string {
  return `process.argv.splice(1, 1);
    const ${OWN_PLACE}s = ${JSON.stringify(places)}.map((place) => {
      const [path, urls, modules] = ['path', 'url', 'module'].map((name) => process.getBuiltinModule(name));
      const entry = (process.argv[1] = path.resolve(process.argv[1]));
      const filename = path.resolve(path.dirname(entry), place);
      const [url, require] = [urls.pathToFileURL(filename).href, modules.createRequire(filename)];
      const resolve = (name) => /^[./]|:/.test(name) ? new URL(name, url).href : urls.pathToFileURL(require.resolve(name)).href;
      return { url, filename, dirname: path.dirname(filename), main: filename === entry, require, resolve };
    });
    if (typeof require === 'undefined') globalThis.require = ${OWN_PLACE}s[0].require; else require = ${OWN_PLACE}s[0].require;`.replace(
    /\n\s*/g,
    ' ',
  );
}

export const KEEP_LINE_FREE = '--banner:js=/* places */';

/**
 * Tells each use in `bundle` which module it came from, by the source map. `placeOf` gives a source's path from the
 * entry's folder, or its full path.
 */
export function fillInPlaces(bundle: string, entry: string, placeOf: (source: string) => string): void {
  const map = new SourceMap(JSON.parse(fs.readFileSync(`${bundle}.map`, 'utf8')));
  const places = [path.basename(entry)];
  const fillIn = (text: string, line: number): string =>
    text.replace(USES, (use, column) => {
      const { originalSource } = map.findEntry(line, column) as { originalSource?: string };
      if (originalSource === undefined) return use;
      const place = placeOf(path.resolve(path.dirname(bundle), decodeURIComponent(originalSource)));
      if (!places.includes(place)) places.push(place);
      return `${OWN_PLACE}s[${places.indexOf(place)}]${use === OWN_PLACE ? '' : '.require'}`;
    });
  const code = fs.readFileSync(bundle, 'utf8').split('\n').map(fillIn).join('\n');
  fs.writeFileSync(
    bundle,
    code.replace('/* places */', () => preamble(places)),
  );
}
