import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { isFile, readStart } from '../repository/files.js';
import { packagePath } from '../repository/places.js';
import { GAME_CALLBACK, type PackedMatch, type PageData } from './data.js';

/** `class` is one of the pages that `--each` writes. */
export type ExportKind = PageData['kind'] | 'class' | 'game';

const MARK = /^(?:<!doctype html>\n<!--|\/\/) blastdeck export: (\w+)/;

/** What an earlier export wrote this file as. Undefined for any other file. */
export function exportKindOf(file: string): ExportKind | undefined {
  return isFile(file) ? (MARK.exec(readStart(file, 80).toString())?.[1] as ExportKind | undefined) : undefined;
}

/** With no `<`, no text in it can end the script element or open a comment. */
function asScriptText(data: unknown): string {
  return JSON.stringify(data).replaceAll('<', '\\u003c');
}

function asHtmlText(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
}

function shipped(name: string): { text: string; source: string } {
  const text = fs.readFileSync(packagePath('dist', 'web', name), 'utf8');
  return { text, source: `'sha256-${createHash('sha256').update(text).digest('base64')}'` };
}

function hasLogs(data: PageData): boolean {
  const games = data.kind === 'match' ? [data] : data.kind === 'student' ? data.games : [];
  return games.some(({ match }) => match.log.length > 0);
}

/** A whole page. Its policy lets only its own script and style run, and a site load the games that lie beside it. */
export function formatPage(data: PageData, kind: ExportKind = data.kind): string {
  const [script, style] = [shipped(hasLogs(data) ? 'page-with-logs.js' : 'page.js'), shipped('page.css')];
  const policy = [
    "default-src 'none'",
    `script-src ${script.source}${data.kind === 'site' ? " 'self' file:" : ''}`,
    `style-src ${style.source}`,
    'img-src data:',
    "base-uri 'none'",
    "form-action 'none'",
  ];
  return `<!doctype html>
<!-- blastdeck export: ${kind} -->
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${asHtmlText(data.title)}</title>
<style>${style.text}</style>
<body>
<noscript>This page needs JavaScript. Save it, and open it in a browser.</noscript>
<script type="application/json" id="data">${asScriptText(data)}</script>
<script>${script.text}</script>
</html>
`;
}

export function formatGameScript(game: number, match: PackedMatch): string {
  return `// blastdeck export: game\n${GAME_CALLBACK}(${game}, ${asScriptText(match)});\n`;
}
